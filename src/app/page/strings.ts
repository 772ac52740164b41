export const shell = {
  'nav.sections': ['Sections', '导航'],

  'outdated.title': ['Deskhand was updated in another tab', 'Deskhand 已在其他标签页中更新'],
  'outdated.text': [
    'This tab has stopped, so that it cannot write anything in an old format. Nothing is lost.',
    '为避免以旧格式写入数据，此标签页已停止工作。内容没有丢失。',
  ],

  'search.inContent': ['{{kind}}: in the text', '{{kind}}：正文匹配'],
  'search.searching': ['Searching…', '搜索中…'],
  'search.kind': ['Kind', '类型'],
  'search.kind.all': ['Everything', '全部'],
  'search.age': ['Age', '时间'],
  'search.age.any': ['Any time', '不限时间'],
  'search.age.day': ['Past day', '最近一天'],
  'search.age.week': ['Past week', '最近一周'],
  'search.age.month': ['Past month', '最近一个月'],

  'nav.more': ['More sections', '更多页面'],
  'nav.home': ['Home', '首页'],

  'update.ready': ['A new version of Deskhand is ready.', 'Deskhand 有新版本可用。'],
  'update.afterRun': [
    'A new version is ready. You can update once no chat is running.',
    '有新版本可用。所有对话运行结束后即可更新。',
  ],
  'update.needed': [
    'A new version of Deskhand has replaced parts that this tab needs. Update to go on. Your chats and drafts are kept.',
    'Deskhand 的新版本已替换此标签页所需的组件。请更新后继续，对话和草稿都会保留。',
  ],
  'update.install': ['Update', '更新'],

  'shortcuts.title': ['Keys and commands', '快捷键和命令'],
  'shortcuts.anywhere': ['Anywhere', '全局'],
  'shortcuts.anywhere.palette': ['Find or run', '查找或执行'],
  'shortcuts.anywhere.help': ['Show this list, when not typing', '显示此列表（未在输入时）'],
  'shortcuts.anywhere.close': ['Close a menu or dialog', '关闭菜单或对话框'],
  'shortcuts.anywhere.submit': ['Save a comment or long text, or run a tool', '保存评论或长文本，或运行工具'],

  'home.waiting': ['Waiting for you', '等待你处理'],
  'home.noneWaiting': ['Nothing needs you right now.', '目前没有需要你处理的事。'],
  'home.running': ['Running', '运行中'],
  'home.noneRunning': [
    'Nothing is running. Start a chat, or hand a task to the agent.',
    '没有正在运行的工作。可以新建对话，或把任务交给智能体。',
  ],
  'home.usage': ['Usage', '用量'],
  'home.noUsage': ['No model was called in this period.', '这段时间没有调用过模型。'],
  'home.measure': ['Measure', '指标'],
  'home.period': ['Period', '时间范围'],
  'home.days': ['{{days}} days', '{{days}} 天'],
  'home.tokens': ['Tokens', 'Token'],
  'home.cost': ['Cost', '费用'],
  'home.no.tokens': ['The provider reported no token counts.', '服务商没有报告 token 数。'],
  'home.no.cost': ['No cost is known for these calls.', '这些调用没有已知的费用。'],
  'home.day': ['Day', '日期'],
  'home.model': ['Model', '模型'],
  'home.amount': ['{{tokens}} tokens · {{cost}}', '{{tokens}} token · {{cost}}'],
  'home.costUnknown': ['cost unknown', '费用未知'],
  'home.costAtLeast': ['at least {{cost}}', '至少 {{cost}}'],
  'home.chart': [
    '{{measure}} by day and model. The figures follow as a table.',
    '按日期和模型统计的{{measure}}，具体数字见下表。',
  ],
  'home.figures': ['Figures by day', '每日明细'],

  'palette.open': ['Find or run', '查找或执行'],
  'palette.openHint': ['Find or run (Ctrl/Cmd+K)', '查找或执行（Ctrl/Cmd+K）'],
  'palette.commands': ['Commands', '命令'],
  'palette.goTo': ['Go to {{place}}', '前往{{place}}'],
  'palette.setting': ['{{name}}: {{value}}', '{{name}}：{{value}}'],
  'palette.create': ['Create', '新建'],
} as const;
