export const documents = {
  'tool.create_docx': ['Make a Word document', '生成 Word 文档'],
  'tool.create_docx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.create_xlsx': ['Make a spreadsheet', '生成电子表格'],
  'tool.create_xlsx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.create_pptx': ['Make slides', '生成幻灯片'],
  'tool.create_pptx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.edit_notebook': ['Edit a notebook', '编辑笔记本'],
  'tool.edit_notebook.done': ['Edited {{names}}', '已编辑 {{names}}'],

  'preview.text': ['Show the text that the agent reads', '显示智能体读到的文字'],
  'preview.pages': ['Show the pages', '显示页面'],
  'preview.page': ['Page {{number}} of {{total}}', '第 {{number}} 页，共 {{total}} 页'],
  'preview.before': ['Preview the old', '预览旧版'],
  'preview.after': ['Preview the new', '预览新版'],
  'preview.textOnly': [
    'Only the text is compared, not pictures or formatting.',
    '仅比较文字，不比较图片和格式。',
  ],
  'preview.sameText': [
    'The text is the same. Pictures or formatting may differ.',
    '文字相同，图片或格式可能不同。',
  ],
  'preview.download': ['Download the original', '下载原文件'],
} as const;
