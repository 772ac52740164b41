export const trash = {
  'nav.trash': ['Trash', '回收站'],

  'errors.purge_busy': [
    'A chat is still stopping, or writing to its folder. Try again once it has.',
    '有对话仍在停止或写入文件夹，请稍后再试。',
  ],

  'trash.none': ['The trash is empty', '回收站是空的'],
  'trash.noneHint': [
    'Deleted chats, projects, ideas and tasks stay here until you erase them.',
    '删除的对话、项目、想法和任务会留在这里，直到你彻底删除。',
  ],
  'trash.empty': ['Empty the trash', '清空回收站'],
  'trash.purge': ['Erase for good', '彻底删除'],
  'trash.purgeTitle_one': ['Erase “{{title}}”?', '彻底删除“{{title}}”？'],
  'trash.purgeTitle_other': ['Erase {{count}} items?', '彻底删除 {{count}} 项？'],
  'trash.purgeText': [
    'This cannot be taken back. A project takes its tasks and memory with it, and a chat its draft and undo history. No file in your folders is touched.',
    '此操作无法撤销。项目的任务和记忆、对话的草稿和撤销历史会一并删除。你的文件夹中的文件不受任何影响。',
  ],
} as const;
