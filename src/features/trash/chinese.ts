import type { Chinese } from '@/kit/operation-words';

export const trash: Chinese = {
  operations: {
    purge_trash: '永久清除回收站中的内容。不会改动任何文件夹中的文件。',
  },
};
