export const documents = {
  'tool.create_docx': ['Make a Word document', '生成 Word 文档'],
  'tool.create_docx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.create_xlsx': ['Make a spreadsheet', '生成电子表格'],
  'tool.create_xlsx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.create_pptx': ['Make slides', '生成幻灯片'],
  'tool.create_pptx.done': ['Made {{names}}', '已生成 {{names}}'],
  'tool.read_attachment': ['Read on in an attachment', '继续读取附件'],

  'panel.preview': ['Preview', '预览'],
  'preview.download': ['Download the original', '下载原文件'],
  'preview.more': ['Show more', '显示更多'],
  'preview.empty': ['This file has no text.', '此文件没有文字。'],
  'attachments.label': ['Attached files', '已添加的文件'],
  'attachments.remove': ['Remove {{name}}', '移除 {{name}}'],
  'errors.too_many_attachments': [
    'A message can have {{limit}} files.',
    '一条消息最多可附 {{limit}} 个文件。',
  ],

  'diagram.label': ['Diagram', '图表'],
  'diagram.invalid': ['This diagram cannot be drawn.\n{{cause}}', '无法绘制此图表。\n{{cause}}'],
  'diagram.source': ['Source', '源代码'],
  'diagram.find': ['Find a part', '查找组件'],
  'diagram.found': ['{{count}} found', '找到 {{count}} 个'],
  'diagram.zoomIn': ['Zoom in', '放大'],
  'diagram.zoomOut': ['Zoom out', '缩小'],
  'diagram.fit': ['Fit to view', '适应视图'],
  'diagram.export': ['Export {{format}}', '导出 {{format}}'],
  'diagram.hint': [
    'Drag to pan or to move a part. Select a part for its details.',
    '拖动可平移画布或移动组件。选中组件可查看详情。',
  ],
  'diagram.repeatedId': ['The id "{{id}}" is used twice.', 'id“{{id}}”重复。'],
  'diagram.unknownId': ['An edge names "{{id}}", which is no node.', '连线引用的“{{id}}”不是任何节点。'],
  'diagram.tooLarge': [
    'A diagram holds at most {{nodes}} nodes and {{edges}} edges.',
    '一张图最多包含 {{nodes}} 个节点和 {{edges}} 条连线。',
  ],

  'errors.document_legacy': [
    '{{name}} is in a legacy Office format. Save it as .docx, .xlsx or .pptx.',
    '{{name}} 是旧版 Office 格式，请另存为 .docx、.xlsx 或 .pptx。',
  ],
  'errors.document_encrypted': [
    '{{name}} is encrypted. Save a copy without a password.',
    '{{name}} 已加密，请另存一份不带密码的副本。',
  ],
  'errors.document_scanned': [
    '{{name}} has no text, only pictures: it seems to be a scan. Run it through OCR first.',
    '{{name}} 只有图片、没有文字，可能是扫描件。请先进行文字识别（OCR）。',
  ],
  'errors.document_damaged': [
    '{{name}} is damaged, or is not what its name says: {{cause}}',
    '{{name}} 已损坏，或内容与扩展名不符：{{cause}}',
  ],
  'errors.document_unpacked': [
    '{{name}} unpacks to over {{limit}} MB. Split it into smaller files.',
    '{{name}} 解压后超过 {{limit}} MB，请拆分成较小的文件。',
  ],
  'errors.document_too_long': [
    '{{name}} holds over {{limit}} million characters. Split it into smaller files.',
    '{{name}} 超过 {{limit}} 百万个字符，请拆分成较小的文件。',
  ],
  'errors.document_slow': [
    '{{name}} took over {{seconds}} s to read. Split it into smaller files.',
    '读取 {{name}} 超过 {{seconds}} 秒，请拆分成较小的文件。',
  ],
  'errors.csv_quote': [
    'A quote in row {{row}} of {{name}} is never closed.',
    '{{name}} 第 {{row}} 行的引号没有闭合。',
  ],
} as const;
