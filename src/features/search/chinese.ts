import type { Chinese } from '@/kit/operation-words';

export const search: Chinese = {
  operations: {
    search_history: '搜索以往记录的文本，可按类型筛选。每个词都必须出现。',
  },
};
