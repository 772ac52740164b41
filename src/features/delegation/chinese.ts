import type { Chinese } from '@/kit/operation-words';

export const delegation: Chinese = {
  operations: {
    delegate:
      '让子智能体在同一份草稿中完成独立的任务，并取得它的报告。它看不到此对话。同一步中的多个调用会同时运行。',
  },
};
