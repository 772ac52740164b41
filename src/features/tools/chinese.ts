import type { Chinese } from '@/kit/operation-words';

export const tools: Chinese = {
  operations: {
    find_tools: '用英文关键词查找更多工具。可用 use_tool 调用它们。',
    use_tool: '调用 find_tools 返回的工具。',
    list_operations: '列出所有可手动运行的操作，及其输入的 JSON schema。',
  },
  phrases: {
    'Its arguments, as a JSON object': '它的参数，写成 JSON 对象',
  },
};
