export const commands = {
  'settings.sandbox': ['Sandbox', '沙箱'],
  'card.exitCode': ['exit code {{code}}', '退出码 {{code}}'],
  'sandbox.source': ['Command and output', '命令与输出'],

  'tool.run_command': ['Run a command', '运行命令'],
  'tool.run_command.done_one': ['Ran {{names}}', '已运行 {{names}}'],
  'tool.run_command.done_other': ['Ran {{count}} commands: {{names}}', '已运行 {{count}} 条命令：{{names}}'],
  'tool.run_python': ['Run Python', '运行 Python'],
  'tool.run_python.done': ['Ran Python: {{names}}', '已运行 Python：{{names}}'],
  'tool.install_python_packages': ['Download Python packages', '下载 Python 包'],

  'sandbox.loading.shell': ['Downloading the shell, once', '正在下载 Shell（仅首次）'],
  'sandbox.loading.python': ['Downloading Python, once', '正在下载 Python（仅首次）'],
  'sandbox.loading.files': ['Reading files', '正在读取文件'],
  'sandbox.preparing.files': ['Listing files', '正在列出文件'],
  'sandbox.preparing.shell': ['Preparing the shell', '正在准备 Shell'],
  'sandbox.preparing.python': ['Preparing Python for its first use', '正在为首次使用准备 Python'],
  'sandbox.intro': [
    'Commands and Python run in this tab, on the chat’s draft, with no network. A Python package is downloaded only when you approve it, checked against its hash, and kept for use offline.',
    '命令和 Python 在此标签页中基于对话的草稿运行，无法联网。Python 包只有经你批准才会下载，下载后会校验哈希并保存，以供离线使用。',
  ],
  'sandbox.packages': ['Python packages', 'Python 包'],
  'sandbox.packageNames': ['Package names', '包名'],
  'sandbox.install': ['Install', '安装'],
  'sandbox.remove': ['Remove {{name}}', '移除 {{name}}'],
  'sandbox.noPackages': [
    'None yet. The standard library, sqlite3 included, needs none.',
    '还没有安装任何包。标准库（含 sqlite3）无需安装。',
  ],
  'sandbox.index': ['Package index', '包索引'],
  'sandbox.indexHint': [
    'For pure-Python wheels. Any index that pip can use will do, if it answers browsers (CORS).',
    '用于纯 Python 的 wheel。任何 pip 可用且允许浏览器访问（CORS）的索引都可以。',
  ],
  'sandbox.pyodide': ['Pyodide’s packages', 'Pyodide 的包'],
  'sandbox.pyodideHint': [
    'For packages that were built for the browser, such as numpy and pandas. Leave it empty to use only the index.',
    '用于专为浏览器构建的包，例如 numpy 和 pandas。留空则只使用包索引。',
  ],
  'sandbox.saveSources': ['Save sources', '保存来源'],
  'sandbox.sourcesSaved': ['The sources are saved.', '来源已保存。'],

  'errors.timed_out': [
    'It was ended after {{seconds}} s, and changed no file.',
    '运行 {{seconds}} 秒后已被终止，未修改任何文件。',
  ],
  'errors.change_too_large': [
    'One command can write {{files}} files and {{megabytes}} MB. Nothing was changed.',
    '一条命令最多可写入 {{files}} 个文件、{{megabytes}} MB。未做任何更改。',
  ],
  'errors.package_failed': ['{{name}} was not installed: {{cause}}', '未能安装 {{name}}：{{cause}}'],

  'held.settings.pythonIndexUrl': ['Python package index', 'Python 软件包索引'],
  'held.settings.pyodidePackagesUrl': ['Pyodide packages', 'Pyodide 软件包'],
} as const;
