export const tools = {
  'nav.tools': ['Tools', '工具'],

  'errors.nested_use_tool': ['The model named no tool to run.', '模型没有指定要运行的工具。'],
  'errors.bad_json': ['{{name}} is not valid JSON. {{cause}}', '{{name}} 不是有效的 JSON。{{cause}}'],

  'tool.find_tools': ['Find more tools', '查找更多工具'],
  'tool.find_tools.done': ['Looked for tools: {{names}}', '已查找工具：{{names}}'],

  'tools.search': ['Search operations', '搜索操作'],
  'tools.group.agent': ['The agent’s tools', '智能体的工具'],
  'tools.group.user': ['What only you can do', '只有你能执行的操作'],
  'tools.pickHint': [
    'Whatever the agent or a screen can do, you can run here by hand. No model is needed.',
    '智能体和界面能做的事，都可以在这里手动执行，无需模型。',
  ],
  'tools.chat': ['In the chat', '所在对话'],
  'tools.chatHint': [
    'A file tool uses this chat’s folders, and its changes go to this chat’s draft.',
    '文件工具使用此对话的文件夹，修改会存入此对话的草稿。',
  ],
  'tools.inChat': ['Runs in the chat “{{title}}”', '在对话“{{title}}”中运行'],
  'tools.inNoChat': ['Runs in no chat', '不在任何对话中运行'],
  'tools.noChat': ['None', '无'],
  'tools.needsFolder': [
    'This tool works on the files of a chat. Drop or choose a folder, or pick a chat above.',
    '此工具需要在某个对话的文件上运行。请拖入或选择一个文件夹，或在上方选择对话。',
  ],
  'tools.runInFolder': ['Run it in a folder', '在文件夹中运行'],
  'tools.useFolder': ['Use a folder', '使用文件夹'],
  'tools.useFolderHint': [
    'Or drop a folder here to get a new chat for it.',
    '也可以把文件夹拖到这里，为它新建一个对话。',
  ],
  'tools.chatTitle': ['By hand in {{folder}}', '在 {{folder}} 中手动操作'],
  'tools.required': ['Required', '必填'],
  'tools.json': ['JSON, as in this schema: {{schema}}', 'JSON，结构为：{{schema}}'],
  'tools.find': ['Find by name', '按名称查找'],
  'tools.run': ['Run', '运行'],
  'tools.result': ['Result', '结果'],
  'tools.done': ['Done.', '已完成。'],
  'tools.draft': ['In the draft of “{{title}}”, not yet on the disk', '在“{{title}}”的草稿中，尚未写入磁盘'],
} as const;
