/** The words of the kit, and those that several features share. */
export const kit = {
  'call.effects': ['Done outside the draft', '在草稿之外完成的操作'],
  'call.effectDone': ['Done · {{tool}}: {{report}}', '已完成 · {{tool}}：{{report}}'],
  'call.effectUnknown': [
    '{{tool}}: it had begun, and may or may not have had its effect.',
    '{{tool}}：已经开始，无法确定是否已生效。',
  ],
  'encoding.title': ['Which encoding does {{name}} have?', '{{name}} 使用哪种编码？'],
  'encoding.hint': [
    'The file is not UTF-8. Choose the encoding in which its text reads right.',
    '该文件不是 UTF-8 编码。请选择能正确显示其文字的编码。',
  ],
  'encoding.use': ['Use this encoding', '使用此编码'],
  'encoding.label': ['Encoding', '编码'],
  'encoding.preview': ['Preview', '预览'],
  'preview.empty': ['This file has no text.', '此文件没有文字。'],
  'picker.search': ['Search by name', '按名称搜索'],
  'picker.matches': ['Matches', '匹配项'],
  'picker.none': [
    'No model matches. You can type any name in the provider’s settings.',
    '没有匹配的模型。可在服务商设置中直接输入名称。',
  ],
  'picker.more': ['{{count}} more. Type to narrow the list.', '还有 {{count}} 个，输入文字以缩小范围。'],
  'projects.reading': ['Reading the folder…', '正在读取文件夹…'],

  'changes.nowDirectory': ['Now a directory', '变为目录'],
  'changes.vacated': ['Removed once empty', '移空后移除'],
  'changes.nowFile': ['Now a file', '变为文件'],
  'changes.losesMode': [
    'The browser has to write this file anew, so it loses its permissions, such as the executable bit.',
    '浏览器只能重新写入此文件，因此它会丢失原有权限（例如可执行权限）。',
  ],
  'changes.leaves': [
    'These stay where they are, since they are hidden, are .git, or have a name that the browser blocks: {{names}}',
    '以下内容将留在原处，因为它们已被隐藏、是 .git，或其名称被浏览器禁用：{{names}}',
  ],
  'changes.left': [
    'Not removed, since something else is in it, perhaps a link or a name that the browser does not show: {{names}}',
    '未删除，因为其中还有其他内容（可能是链接或浏览器不显示的名称）：{{names}}',
  ],
  'changes.mayHoldUnseen': [
    'The browser shows neither symbolic links nor some names. Any of those stay where they are, with their directory.',
    '浏览器不显示符号链接和某些名称。如有这类内容，它们会连同所在目录留在原处。',
  ],
  'changes.created': ['New', '新建'],
  'changes.deleted': ['Deleted', '删除'],
  'changes.renamed': ['Renamed', '重命名'],
  'changes.sensitive': ['Sensitive', '敏感'],
  'changes.sensitiveHint': [
    'Programs run this file, or agents obey it, without your opening it.',
    '即使你不打开，程序也会运行此文件，或智能体会遵循其内容。',
  ],
  'changes.binary': ['Binary file: {{from}} → {{to}} bytes', '二进制文件：{{from}} → {{to}} 字节'],
  'changes.noNewline': ['No line ending at the end of the file', '文件末尾没有换行'],
  'changes.moreLines_one': ['Show {{count}} more line', '显示更多（还有 {{count}} 行）'],
  'changes.moreLines_other': ['Show more ({{count}} lines left)', '显示更多（还有 {{count}} 行）'],
  'changes.moreFiles_one': ['Show {{count}} more file', '显示更多（还有 {{count}} 个文件）'],
  'changes.moreFiles_other': ['Show more ({{count}} files left)', '显示更多（还有 {{count}} 个文件）'],
  'changes.undo': ['Undo', '撤销'],

  'folders.sayWhich': ['Choose the folder…', '选择文件夹…'],
  'folders.whichIs': ['Which folder is “{{folder}}”?', '哪个文件夹是“{{folder}}”？'],
  'folders.whichIsText': [
    'These changes came with a backup or from another device, and two projects can have the same name. The chat gets to write to the folder that you choose.',
    '这些修改来自备份或另一台设备，而不同的项目可能同名。此对话将获得所选文件夹的写入权限。',
  ],
  'folders.whereIs': ['Where is “{{folder}}” now?', '“{{folder}}”现在在哪里？'],
  'folders.whereIsText': [
    'Its drafts and undo history go to the folder that you choose, and the chat gets to write to it.',
    '其草稿和撤销记录将归入所选文件夹，此对话也将获得该文件夹的写入权限。',
  ],
  'folders.itIs': ['It is {{folder}}', '就是 {{folder}}'],
  'folders.pickIt': ['Pick it on the disk…', '在磁盘上选择…'],
  'folders.noneChosen': ['No folder', '未选择文件夹'],
  'folders.open': ['Open a folder…', '打开文件夹…'],
  'folders.import': ['Import a copy…', '导入副本…'],
  'folders.reconnect': ['Reconnect', '重新连接'],
  'folders.noPicker': [
    'This browser cannot give a web app a folder on your disk; Chrome and Edge can. Here, Deskhand works on a copy in browser storage, which you can download as a ZIP file.',
    '此浏览器不允许网页应用访问磁盘上的文件夹（Chrome 和 Edge 可以）。在这里，Deskhand 处理的是浏览器存储中的副本，你可以将其下载为 ZIP。',
  ],
  'folders.deny': ['Deny', '不允许'],
  'folders.none': ['No folders yet', '还没有文件夹'],

  'chats.new': ['New chat', '新对话'],
  'chats.restore': ['Restore', '恢复'],

  'run.resume': ['Resume', '恢复运行'],
  'run.paused.interrupted': [
    'This run was interrupted. Nothing was lost, and no change will be made twice.',
    '运行曾被中断。内容没有丢失，也不会重复任何修改。',
  ],

  'approval.approve': ['Approve', '批准'],
  'approval.reject': ['Reject', '拒绝'],

  'mode.read-only': ['Read-only', '只读'],
  'mode.read-only.hint': [
    'Nothing can be written. For plans and questions.',
    '不能写入任何内容，适合规划和提问。',
  ],
  'mode.ask': ['Ask', '逐项确认'],
  'mode.ask.hint': ['You see each diff before it reaches the disk.', '每项修改写入磁盘前都先给你看差异。'],
  'mode.review': ['Review', '统一审阅'],
  'mode.review.hint': [
    'The agent works in a draft, and you review it all at once.',
    '智能体在草稿中工作，最后由你统一审阅。',
  ],
  'mode.auto': ['Auto', '自动'],
  'mode.auto.hint': [
    'Changes are applied at once. Deletions and sensitive files still ask.',
    '修改立即写入；删除和敏感文件仍需确认。',
  ],

  'transfer.progress': ['Progress', '进度'],

  'device.name': ['On this device', '本设备'],

  'panel.preview': ['Preview', '预览'],

  'preview.more': ['Show more', '显示更多'],

  'allowed.hide': ['Hide again', '重新隐藏'],

  'usage.tokens': ['{{input}} in, {{output}} out', '输入 {{input}}，输出 {{output}}'],
  'usage.cached': ['{{percent}}% cached', '缓存命中 {{percent}}%'],
  'usage.costUnknown': ['cost unknown', '费用未知'],
  'usage.context': ['context {{used}} of {{window}}', '上下文 {{used}} / {{window}}'],
  'usage.contextUnknown': ['context {{used}}, limit unknown', '上下文 {{used}}，上限未知'],

  'scope.all': ['All projects', '所有项目'],

  'library.remove': ['Remove {{name}}', '移除 {{name}}'],
  'library.removed': ['Removed {{name}}.', '已移除 {{name}}。'],
  'library.restore': ['Bring back', '恢复'],

  'invalid.at': ['{{field}}: {{fault}}', '{{field}}：{{fault}}'],
  'invalid.missing': ['It is required.', '此项必填。'],
  'invalid.empty': ['It cannot be empty.', '不能为空。'],
  'invalid.other': ['This value is not accepted.', '不接受这个值。'],
  'invalid.choice': ['Choose one of: {{choices}}.', '请从以下各项中选择：{{choices}}。'],
  'invalid.fields': ['These fields are unknown: {{names}}.', '未知的字段：{{names}}。'],
  'invalid.type.string': ['It must be text.', '必须是文本。'],
  'invalid.type.number': ['It must be a number.', '必须是数字。'],
  'invalid.type.int': ['It must be a whole number.', '必须是整数。'],
  'invalid.type.boolean': ['It must be true or false.', '必须是 true 或 false。'],
  'invalid.type.array': ['It must be a list.', '必须是列表。'],
  'invalid.type.object': ['It must be a JSON object.', '必须是 JSON 对象。'],
  'invalid.most.string': ['It can have at most {{count}} characters.', '最多 {{count}} 个字符。'],
  'invalid.most.array': ['It can have at most {{count}} items.', '最多 {{count}} 项。'],
  'invalid.most.number': ['It can be at most {{count}}.', '不能大于 {{count}}。'],
  'invalid.most.beyond': ['It must be less than {{count}}.', '必须小于 {{count}}。'],
  'invalid.least.string': ['It needs at least {{count}} characters.', '至少需要 {{count}} 个字符。'],
  'invalid.least.array': ['It needs at least {{count}} items.', '至少需要 {{count}} 项。'],
  'invalid.least.number': ['It must be at least {{count}}.', '不能小于 {{count}}。'],
  'invalid.least.beyond': ['It must be more than {{count}}.', '必须大于 {{count}}。'],
  'invalid.format.url': [
    'It must be a whole address that starts with https:// or http://.',
    '必须是以 https:// 或 http:// 开头的完整地址。',
  ],
  'invalid.format.uuid': ['It must be the id of a record.', '必须是某条记录的 id。'],
  'invalid.format.other': ['It must have the form {{pattern}}.', '必须符合格式 {{pattern}}。'],

  'memory.title': ['Title', '标题'],
  'memory.text': ['Text', '内容'],

  'model.waitUntil': ['It asks you to wait until {{time}}.', '服务商要求等到 {{time}} 之后再试。'],
  'preset.hint.zai': [
    'Z.ai is known to refuse calls from a browser. Its models are also on OpenRouter, or you can enter the address of a proxy of your own.',
    '已知 Z.ai 会拒绝来自浏览器的调用。可通过 OpenRouter 使用它的模型，或填写你自己的代理地址。',
  ],
  'preset.hint.moonshot': [
    'Moonshot has refused calls from a browser before. If the test fails, use its models through OpenRouter or a proxy of your own.',
    'Moonshot 曾拒绝来自浏览器的调用。若测试失败，请通过 OpenRouter 或你自己的代理使用它的模型。',
  ],
  'preset.hint.ollama': [
    'Ollama accepts only local pages, unless it is started with OLLAMA_ORIGINS={{origin}}. Its default context is small: raise it with OLLAMA_CONTEXT_LENGTH.',
    'Ollama 默认只接受本地页面，除非启动时设置 OLLAMA_ORIGINS={{origin}}。它的默认上下文很小：请用 OLLAMA_CONTEXT_LENGTH 调大。',
  ],
  'preset.hint.lmstudio': [
    'Turn on “Enable CORS” in LM Studio’s server settings, or start it with: lms server start --cors',
    '请在 LM Studio 的服务器设置中开启“Enable CORS”，或用此命令启动：lms server start --cors',
  ],
  'preset.hint.vllm': [
    'For tools, start vLLM with --enable-auto-tool-choice and --tool-call-parser.',
    '要使用工具，启动 vLLM 时需加上 --enable-auto-tool-choice 和 --tool-call-parser。',
  ],
  'preset.hint.azure': [
    'Put your resource’s name into the address, and give your deployment’s name as the model.',
    '请在地址中填入你的资源名称，并将部署名称填作模型。',
  ],

  'picker.title': ['Choose a model', '选择模型'],
  'picker.refresh': ['Fetch the lists again', '重新获取列表'],
  'picker.fetching': ['Fetching the lists…', '正在获取列表…'],

  'facts.window': ['{{size}} context', '上下文 {{size}}'],
  'facts.windowUnknown': ['Context unknown', '上下文未知'],
  'facts.vision': ['sees images', '可识图'],
  'facts.noVision': ['text only', '仅文本'],
  'facts.visionUnknown': ['vision unknown', '识图能力未知'],
  'facts.prices': ['${{input}} in, ${{output}} out per 1M', '每百万输入 ${{input}}、输出 ${{output}}'],
  'facts.pricesUnknown': ['price unknown', '价格未知'],

  'review.hunk': ['Change {{number}} of {{total}}', '第 {{number}} 处，共 {{total}} 处'],
  'review.commentOn': ['Comment on line {{line}}', '评论第 {{line}} 行'],
  'review.commentOnOld': ['Comment on removed line {{line}}', '评论已删除的第 {{line}} 行'],
  'review.contentGone': ['This version is no longer stored.', '此版本已不再保存。'],

  'nav.chats': ['Chats', '对话'],
  'nav.settings': ['Settings', '设置'],
  'nav.openList': ['Open the list', '打开列表'],

  'files.save': ['Save', '保存'],

  'editor.find': ['Find', '查找'],
  'editor.replaceWith': ['Replace with', '替换为'],
  'editor.next': ['Next', '下一个'],
  'editor.previous': ['Previous', '上一个'],
  'editor.all': ['Select all', '全选'],
  'editor.matchCase': ['Match case', '区分大小写'],
  'editor.regexp': ['Regular expression', '正则表达式'],
  'editor.byWord': ['Whole words', '全词匹配'],
  'editor.replace': ['Replace', '替换'],
  'editor.replaceAll': ['Replace all', '全部替换'],

  'general.savedOnLeaving': ['A field is stored when you leave it.', '离开输入框时自动保存。'],

  'providers.add': ['Add a provider', '添加服务商'],
  'providers.apiKey': ['API key', 'API 密钥'],
  'providers.apiKeyKept': [
    'Leave it empty to keep the stored key. Changing the host drops that key.',
    '留空则保留已保存的密钥。更换主机会清除该密钥。',
  ],
  'providers.default': ['Default', '默认'],
  'providers.makeDefault': ['Make default', '设为默认'],

  'typed.changed': [
    'This was changed elsewhere while you were editing it. It now reads:',
    '你编辑期间，此内容已在别处被修改，现在是：',
  ],
  'typed.discard': ['Discard my typing', '放弃已输入的内容'],
  'typed.discarded': ['What you typed was discarded.', '已放弃输入的内容。'],
  'typed.empty': ['(empty)', '（空）'],
  'typed.keepMine': ['Keep mine', '保留我的'],
  'typed.number': ['Enter a number from {{min}} to {{max}}.', '请输入 {{min}} 到 {{max}} 之间的数。'],
  'typed.restore': ['Bring it back', '找回'],
  'typed.unsaved': ['Not saved yet.', '尚未保存。'],
  'typed.useTheirs': ['Use the new one', '采用新的'],
  'typed.wholeNumber': [
    'Enter a whole number from {{min}} to {{max}}.',
    '请输入 {{min}} 到 {{max}} 之间的整数。',
  ],
  'common.cancel': ['Cancel', '取消'],
  'common.close': ['Close', '关闭'],
  'common.copied': ['Copied', '已复制'],
  'common.delete': ['Delete', '删除'],
  'common.dismiss': ['Dismiss', '知道了'],
  'common.edit': ['Edit', '编辑'],
  'common.loading': ['Loading…', '加载中…'],
  'common.paneFailed': ['This part could not be shown', '此部分无法显示'],
  'common.reload': ['Reload', '重新加载'],
  'common.remove': ['Remove', '移除'],
  'common.save': ['Save', '保存'],
  'common.tryAgain': ['Try again', '再试一次'],
  'common.deleteNamed': ['Delete {{name}}', '删除 {{name}}'],
  'common.editPart': ['Edit: {{part}}', '编辑：{{part}}'],
  'common.noMatch': ['Nothing matches', '没有匹配的内容'],
  'common.oneALine': ['One on each line', '每行一项'],
  'common.search': ['Search', '搜索'],
  'common.showMore': ['Show more ({{count}} left)', '显示更多（还有 {{count}} 项）'],

  'markdown.copyCode': ['Copy code', '复制代码'],
  'markdown.checked': ['Done', '已完成'],
  'markdown.unchecked': ['To do', '待办'],
  'markdown.image': ['Image, not loaded: {{name}}', '图片（未加载）：{{name}}'],

  'shortcuts.skip': ['Skip to the content', '跳到主要内容'],

  'risk.read': ['only reads', '只读取'],
  'risk.edit': ['changes files, through the draft', '通过草稿修改文件'],
  'risk.sandbox': ['runs code in the sandbox', '在沙箱中运行代码'],
  'risk.record': ['changes Deskhand’s own records', '修改 Deskhand 自己的记录'],
  'risk.destructive': ['cannot be taken back', '无法撤销'],
  'risk.external': ['leaves this device', '会向本设备之外发送数据'],

  'kind.chat': ['Chat', '对话'],
  'kind.folder': ['Folder', '文件夹'],
  'kind.provider': ['Provider', '服务商'],
  'kind.mcpServer': ['MCP server', 'MCP 服务器'],
  'kind.project': ['Project', '项目'],
  'kind.idea': ['Idea', '想法'],
  'kind.task': ['Task', '任务'],

  'projects.noProject': ['No project', '无项目'],

  'status.todo': ['To do', '待办'],
  'status.in_progress': ['In progress', '进行中'],
  'status.in_review': ['In review', '待审阅'],
  'status.done': ['Done', '已完成'],
  'status.blocked': ['Blocked', '受阻'],
  'status.cancelled': ['Cancelled', '已取消'],

  'tasks.openChat': ['Open the chat', '打开对话'],
} as const;
