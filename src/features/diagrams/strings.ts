export const diagrams = {
  'shortcuts.diagram': ['Architecture diagram', '架构图'],
  'shortcuts.diagram.move': ['Pan, or move the part', '平移，或移动组件'],
  'shortcuts.diagram.open': ['Open the part’s file', '打开组件的文件'],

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
} as const;
