export const deviceModels = {
  'device.honest': [
    'A model this small can answer short questions and make a simple edit to one file. It often gets longer work wrong, so read its diffs.',
    '这么小的模型能回答简短的问题，或对单个文件做简单修改。较长的任务常会出错，请仔细查看差异。',
  ],
  'device.onCard': ['It will run on your graphics card.', '它将在显卡上运行。'],
  'device.onProcessor_one': [
    'Here it has one core and no graphics card, so a chat’s first answer can take a quarter of an hour.',
    '在这里它只能用一个处理器核心，没有显卡，对话的第一次回答可能要一刻钟。',
  ],
  'device.onProcessor_other': [
    'Here it has {{count}} cores and no graphics card, so a chat’s first answer takes minutes.',
    '在这里它能用 {{count}} 个处理器核心，没有显卡，对话的第一次回答需要数分钟。',
  ],
  'device.recommended': ['Recommended here', '本机推荐'],
  'device.role.ablest': ['The most able of these', '三者中能力最强'],
  'device.role.alternative': ['An older design, if Qwen3.5 runs badly', '较早的架构，Qwen3.5 运行不佳时可用'],
  'device.role.smallest': ['The fastest, and the most often wrong', '速度最快，也最容易出错'],
  'device.download': ['Download', '下载'],
  'device.progress': ['{{done}} of {{all}}', '{{done}} / {{all}}'],
  'device.checking': ['Checking the file and loading it once…', '正在校验文件并试加载…'],
  'device.failed': ['Not ready', '未就绪'],
  'device.ready': ['Ready, also offline', '已就绪，可离线使用'],
  'device.noTools': [
    'Ready for chat only. Its template has no tools, so it cannot work on files',
    '仅可聊天。其模板不支持工具，无法处理文件',
  ],
  'device.elsewhere': ['Its file is not on this device', '其文件不在本设备上'],
  'device.remove': ['Remove {{name}}', '移除 {{name}}'],
  'device.removeText': [
    'This deletes it from the browser’s storage. Your chats stay.',
    '将从浏览器存储中删除它，对话会保留。',
  ],
  'device.openFile': ['Open a GGUF file…', '打开 GGUF 文件…'],
  'device.more': ['Link or mirror…', '链接或镜像…'],
  'device.link': ['Link to a GGUF file', 'GGUF 文件链接'],
  'device.add': ['Add', '添加'],
  'device.source': ['Mirror of Hugging Face', 'Hugging Face 镜像'],
  'device.sourceHint': [
    'For when huggingface.co is out of reach. The listed files are checked against their published SHA-256.',
    '无法访问 huggingface.co 时使用，例如 https://hf-mirror.com。上面列出的文件会按公布的 SHA-256 校验。',
  ],
  'device.useCard': ['Use the graphics card', '使用显卡'],
  'device.work.queued': [
    'Waiting for this device to finish another answer…',
    '正在等待本设备完成另一个回答…',
  ],
  'device.work.loading': ['Loading the model into memory…', '正在将模型载入内存…'],
  'device.work.reading': ['The model is reading the chat…', '模型正在阅读对话…'],

  'errors.device_twice': ['{{name}} is here already. Remove it first.', '{{name}} 已存在，请先移除。'],
  'errors.device_too_large': [
    'A browser can load a model of 2.1 GB at most. Take a smaller one, or run this one in a local server.',
    '浏览器最多能加载 2.1 GB 的模型。请换一个更小的，或用本地服务运行它。',
  ],
  'errors.device_no_space': [
    'The model needs {{needed}} MB, and the browser has {{free}} MB left. Free some disk space. A private window has little.',
    '模型需要 {{needed}} MB，而浏览器只剩 {{free}} MB。请释放磁盘空间；无痕窗口的可用空间很少。',
  ],
  'errors.not_gguf': [
    'This is not a GGUF file. Choose a model that ends in .gguf.',
    '这不是 GGUF 文件。请选择以 .gguf 结尾的模型。',
  ],
  'errors.gguf_part': [
    'This is one part of a split model. Choose a model in one file.',
    '这是分卷模型的一部分。请选择单文件的模型。',
  ],
  'errors.bad_link': [
    'The address must start with https:// or http://, and hold no login.',
    '地址必须以 https:// 或 http:// 开头，且不能包含登录信息。',
  ],
  'errors.copy_interrupted': [
    'The copy was interrupted. Remove it, and choose the file again.',
    '复制被中断。请移除后重新选择文件。',
  ],
  'errors.download_failed': [
    'The download from {{host}} failed. What has arrived is kept. Check the connection or set a mirror, and try again.',
    '从 {{host}} 下载失败，已下载的部分会保留。请检查网络或设置镜像后重试。',
  ],
  'errors.download_refused': [
    '{{host}} answered with status {{status}}. Check the link and the mirror. If the model needs a login, download it yourself and open the file.',
    '{{host}} 返回了状态 {{status}}。请检查链接和镜像。如果该模型需要登录，请自行下载后打开文件。',
  ],
  'errors.download_wrong': [
    '{{host}} sent another file than the one that was published, so it was deleted. Try another source.',
    '{{host}} 发来的文件与公布的不一致，已删除。请换一个下载源。',
  ],
} as const;
