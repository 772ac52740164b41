export const interchange = {
  'command.export': ['Export this chat: md, json, html or docx', '导出此对话：md、json、html 或 docx'],

  'export.label': ['Export this chat', '导出此对话'],
  'export.md': ['Markdown', 'Markdown'],
  'export.json': ['JSON, with every branch', 'JSON（含所有分支）'],
  'export.html': ['Web page', '网页'],
  'export.docx': ['Word document', 'Word 文档'],

  'errors.unknown_chat_format': [
    'This is no export of Deskhand, ChatGPT or Claude, and no log of Claude Code, Codex or pi.',
    '这不是 Deskhand、ChatGPT 或 Claude 的导出文件，也不是 Claude Code、Codex 或 pi 的日志。',
  ],
  'errors.export_of_links': [
    'This file only lists links. Open it, download the “conversations” files that it names, and import those.',
    '此文件只包含下载链接。请打开它，下载其中名为“conversations”的文件，再导入这些文件。',
  ],
  'errors.unknown_export': ['The formats are: {{formats}}.', '可用的格式：{{formats}}。'],
  'errors.empty_chat': ['This chat has no messages yet.', '此对话还没有消息。'],
} as const;
