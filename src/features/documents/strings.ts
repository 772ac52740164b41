export const documents = {
  'tool.create_docx': ['Make a Word document', '生成 Word 文档'],
  'tool.create_docx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.create_xlsx': ['Make a spreadsheet', '生成电子表格'],
  'tool.create_xlsx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.create_pptx': ['Make slides', '生成幻灯片'],
  'tool.create_pptx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.edit_notebook': ['Edit a notebook', '编辑笔记本'],
  'tool.edit_notebook.done': ['Edited {{names}}', '已编辑 {{names}}'],

  'preview.download': ['Download the original', '下载原文件'],
} as const;
