export const delegation = {
  'delegate.finished': ['Reported', '已汇报'],
  'delegate.parent': ['Parent chat', '上级对话'],

  'tool.delegate': ['Sub-agent', '子智能体'],

  'errors.nested_delegate': ['A sub-agent cannot start another.', '子智能体不能再启动子智能体。'],

  'delegate.open': ['Open the sub-agent’s chat', '打开子智能体的对话'],
} as const;
