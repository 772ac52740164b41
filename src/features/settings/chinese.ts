import type { Chinese } from '@/kit/operation-words';

export const settings: Chinese = {
  operations: {
    update_settings: '修改设置。',
    set_policy: '允许某个工具、让它先询问，或禁止它。',
    list_tools: '列出智能体可以调用的操作。',
    allow_file: '允许智能体使用一个对它隐藏的文件。其中的令牌仍会被遮盖。',
    hide_file: '重新隐藏已允许的文件。',
  },
  phrases: {
    'Relative to the folder': '相对于该文件夹',
  },
};
