export const skills = {
  'settings.skills': ['Skills', '技能'],

  'skills.intro': [
    'A skill teaches the agent one kind of task. It sees the names and descriptions, and loads the rest when needed. A chat also has the skills in .agents/skills and .claude/skills of its folders.',
    '技能教会智能体完成某一类任务。它只看到名称和描述，需要时才加载其余内容。对话还可使用其文件夹中 .agents/skills 和 .claude/skills 下的技能。',
  ],
  'skills.new': ['New skill', '新建技能'],
  'skills.import': ['Import a ZIP', '导入 ZIP'],
  'skills.imported': ['Imported {{names}}.', '已导入 {{names}}。'],
  'skills.builtIn': ['Built in', '内置'],
  'skills.enable': ['Use {{name}}', '启用 {{name}}'],
  'skills.copy': ['Edit a copy', '编辑副本'],
  'skills.startChat': ['Start a chat with it', '用它开始对话'],
  'skills.addFile': ['Add a file', '添加文件'],
  'skills.path': ['Path', '路径'],
  'skills.content': ['Content', '内容'],
  'skills.binary': ['This file is not text, and is kept as it is.', '此文件不是文本，将保持原样。'],
  'skills.template': [
    '---\nname: my-skill\ndescription: What it does, and when to use it.\n---\n\nThe steps to follow.\n',
    '---\nname: my-skill\ndescription: 它做什么，以及何时使用。\n---\n\n要遵循的步骤。\n',
  ],

  'skill.code-review': ['Review code or changes for faults', '审查代码或改动中的缺陷'],
  'skill.slides': ['Make a PowerPoint deck', '制作 PowerPoint 幻灯片'],
  'skill.report': ['Write a report as a Word document', '撰写 Word 报告'],
  'skill.data-analysis': ['Analyse a CSV, JSON or Excel file', '分析 CSV、JSON 或 Excel 文件'],
  'skill.dashboard': ['Build an HTML dashboard from a data file', '用数据文件生成 HTML 仪表盘'],
  'skill.architecture-diagram': ['Draw an interactive map of a system', '绘制可交互的系统架构图'],
  'skill.package-zip': ['Pack files into a ZIP', '把文件打包为 ZIP'],

  'tool.load_skill': ['Load a skill', '加载技能'],
  'tool.load_skill.done': ['Loaded the skill {{names}}', '已加载技能 {{names}}'],

  'errors.bad_skill': ['This is not a valid skill: {{cause}}', '这不是有效的技能：{{cause}}'],
  'errors.skill_too_large': [
    'Skills are limited to {{files}} files and {{megabytes}} MB.',
    '技能最多包含 {{files}} 个文件、{{megabytes}} MB。',
  ],
  'errors.skill_exists': [
    'You have a skill named {{name}} already. Remove or rename it first.',
    '已有名为 {{name}} 的技能，请先移除或重命名。',
  ],
  'errors.skill_name_reserved': [
    '/{{name}} is a command of Deskhand’s own, so it cannot start a skill. Give the skill another name.',
    '/{{name}} 是 Deskhand 自带的命令，无法用来启动技能。请给技能换一个名称。',
  ],
  'errors.unknown_skill': ['There is no skill "{{name}}".', '没有名为“{{name}}”的技能。'],

  'held.skills': ['Skill', '技能'],
} as const;
