export const search = {
  'tool.search_history': ['Search your history', '搜索你的历史记录'],
  'tool.search_history.done': ['Searched your history for {{names}}', '已在历史记录中搜索 {{names}}'],
} as const;
