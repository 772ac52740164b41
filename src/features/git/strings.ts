export const git = {
  'settings.git': ['Git', 'Git'],
  'git.toBranch': ['Commit to a new branch', '提交到新分支'],
  'tool.git_show': ['git show', '查看 git 提交'],

  'tool.git_status': ['git status', '查看 git 状态'],
  'tool.git_diff': ['git diff', '查看 git 差异'],
  'tool.git_log': ['git log', '查看 git 历史'],
  'tool.git_branch': ['List git branches', '列出 git 分支'],
  'tool.git_files': ['List tracked files', '列出已跟踪的文件'],
  'tool.git_create_branch': ['Create a git branch', '创建 git 分支'],
  'tool.run_git': ['Run git', '运行 git'],
  'tool.git_change': ['Change the git repository', '更改 git 仓库'],
  'tool.git_commit': ['Commit to git', '提交到 git'],
  'tool.git_commit.done': ['Committed: {{names}}', '已提交：{{names}}'],

  'git.ref.head': ['You are on', '当前位置'],
  'git.ref.branch': ['Branch {{name}}', '分支 {{name}}'],
  'git.ref.tag': ['Tag {{name}}', '标签 {{name}}'],
  'git.ref.stash': ['Stash', '贮藏'],
  'git.ref.unfinished': ['Unfinished merge', '未完成的合并'],
  'git.ref.created': ['new', '新建'],
  'git.ref.deleted': ['removed', '移除'],
  'git.author': ['Author', '作者'],
  'git.message': ['Message', '提交说明'],
  'git.writes': ['This writes to the disk:', '这会写入磁盘：'],
  'git.appliesCommitted': ['These files are also written to the disk.', '这些文件也会写入磁盘。'],

  'git.identityHint': [
    'The browser cannot read git’s global config. These are used for commits wherever a repository’s own config names no author.',
    '浏览器无法读取 git 的全局配置。当仓库自身的配置未指定作者时，提交将使用这里的信息。',
  ],
  'git.name': ['Name', '姓名'],
  'git.email': ['Email', '邮箱'],
  'git.identitySaved': ['The author is saved.', '作者信息已保存。'],
  'git.toBranchHint': [
    'Your files, the index, the current branch and the draft all stay as they are.',
    '你的文件、暂存区、当前分支和草稿都保持不变。',
  ],
  'git.branch': ['Branch', '分支'],
  'git.description': ['What the commit does', '提交说明'],
  'git.commit': ['Commit', '提交'],
  'git.committed': ['Committed to {{branch}}.', '已提交到 {{branch}}。'],
  'git.attach': ['Attach commits', '附加提交'],
  'git.attachPicked': ['Attach', '附加'],
  'git.filter': ['Filter by subject, author or id', '按标题、作者或 ID 筛选'],
  'git.noCommits': ['No commit was found.', '没有找到提交。'],

  'errors.git_failed': ['{{cause}}', 'git 操作未完成：{{cause}}'],
  'errors.git_none': [
    'No git repository is here. If there is one further up, grant the folder that holds its .git.',
    '这里没有 git 仓库。如果仓库在上层目录，请授权包含 .git 的文件夹。',
  ],
  'errors.git_linked': [
    'This is a linked worktree or a submodule. Grant the main repository.',
    '这是关联的工作树或子模块，请授权主仓库。',
  ],
  'errors.git_sha256': [
    'Repositories with SHA-256 object names are not supported.',
    '不支持使用 SHA-256 对象名的仓库。',
  ],
  'errors.git_reftable': ['Repositories with a reftable are not supported.', '不支持使用 reftable 的仓库。'],
  'errors.git_partial': ['Partial clones are not supported.', '不支持部分克隆的仓库。'],
  'errors.git_alternates': [
    'This repository borrows objects from another one, which is out of reach.',
    '此仓库借用了另一个仓库的对象，而后者无法访问。',
  ],
  'errors.git_index_version': [
    'The index has version 4. “git update-index --index-version 3” converts it.',
    '索引为第 4 版，可用“git update-index --index-version 3”转换。',
  ],
  'errors.git_index_split': [
    'The index is split or sparse. Turn off core.splitIndex or index.sparse.',
    '索引为拆分或稀疏格式，请关闭 core.splitIndex 或 index.sparse。',
  ],
  'errors.git_index_damaged': [
    'The index is damaged. “git status” in a terminal says more.',
    '索引已损坏，可在终端运行“git status”查看详情。',
  ],
  'errors.git_identity': [
    'A commit needs a name and an email address. Set them in Settings, under Git.',
    '提交需要姓名和邮箱，请在“设置 → Git”中填写。',
  ],
  'errors.git_locked': [
    'Nothing was written: .git/{{name}}.lock exists, so another git process is at work. If none is, remove that file.',
    '未写入任何内容：.git/{{name}}.lock 存在，说明另一个 git 进程正在运行。如果没有，请删除该文件。',
  ],
  'errors.git_stale': [
    'The files or HEAD changed after they were shown, so nothing was committed.',
    '文件或 HEAD 在显示之后发生了变化，因此未提交。',
  ],
} as const;
