export const errors = {
  'errors.unexpected': ['Something went wrong: {{message}}', '出错了：{{message}}'],
  'errors.part_missing': [
    'A part of Deskhand could not be loaded. Update if a new version is offered, or check the connection and reload.',
    'Deskhand 的部分组件未能加载。如有新版本请更新，否则请检查网络后重新加载。',
  ],
  'errors.engine_down': [
    'Deskhand’s engine did not start. Reload the page.',
    'Deskhand 的引擎未能启动，请重新加载页面。',
  ],
  'errors.missing_record': [
    'That no longer exists. Another tab may have removed it.',
    '该内容已不存在，可能已在其他标签页中被删除。',
  ],
  'errors.bad_input': ['The input is not valid. {{cause}}', '输入无效。{{cause}}'],
  'errors.unknown_command': [
    'There is no command /{{name}}. /help lists them.',
    '没有 /{{name}} 命令。输入 /help 查看全部命令。',
  ],
  'errors.unknown_mode': ['The modes are: {{modes}}.', '可用的模式：{{modes}}。'],

  'errors.provider_unconfirmed': [
    'The provider at {{url}} came from a backup. To use it, edit and save it in Settings.',
    '位于 {{url}} 的服务商来自备份。如需使用，请在设置中编辑并保存。',
  ],
  'errors.no_model': [
    'No model is chosen. Pick one, or add a provider in Settings.',
    '还没有选择模型。请选择一个，或在设置中添加服务商。',
  ],
  'errors.bad_url': [
    'The base URL must start with http:// or https://, and hold no login or query.',
    '基础 URL 必须以 http:// 或 https:// 开头，且不能包含登录信息或查询参数。',
  ],
  'errors.bad_key': [
    'The API key has a space or a character that no key has. Copy it again.',
    'API 密钥中含有空格或无效字符，请重新复制。',
  ],
  'errors.model_key': ['The provider refused the API key. {{cause}}', '服务商拒绝了此 API 密钥。{{cause}}'],
  'errors.model_not_found': [
    'The base URL or the model’s name is wrong. {{cause}}',
    '基础 URL 或模型名称有误。{{cause}}',
  ],
  'errors.model_error': ['The provider reported an error. {{cause}}', '服务商返回了错误。{{cause}}'],
  'errors.model_unreachable': [
    'No answer from {{url}}. It may be down, or may not accept calls from a browser.',
    '{{url}} 没有响应。它可能未运行，或不接受来自浏览器的调用。',
  ],
  'errors.model_stalled': [
    'The model sent nothing for {{seconds}} seconds.',
    '模型已有 {{seconds}} 秒没有任何输出。',
  ],
  'errors.model_cut': ['The answer broke off before it was complete.', '回答在完成之前中断了。'],
  'errors.model_length': [
    'The model used its whole output limit before it gave an answer.',
    '模型在给出回答之前就用完了输出上限。',
  ],
  'errors.model_empty': ['The model sent an empty answer.', '模型返回了空回答。'],
  'errors.not_a_stream': [
    'The server answered, but not with a model’s stream. Check the base URL. {{cause}}',
    '服务器有响应，但不是模型的流式输出，请检查基础 URL。{{cause}}',
  ],

  'errors.unknown_tool': ['There is no tool named “{{name}}”.', '没有名为“{{name}}”的工具。'],
  'errors.nested_use_tool': ['The model named no tool to run.', '模型没有指定要运行的工具。'],
  'errors.arguments_cut': [
    'The reply was cut off in this call, so it did not run.',
    '回复在此调用中途被截断，因此未执行。',
  ],
  'errors.arguments_invalid': [
    'The model’s arguments were not valid, so the call did not run.',
    '模型给出的参数无效，因此未执行。',
  ],
  'errors.denied': ['{{name}} is set to Deny in Settings.', '{{name}} 已在设置中被禁止。'],
  'errors.needs_approval': ['This needs your approval.', '此操作需要你批准。'],
  'errors.not_audited': [
    'That was done, but the audit could not record it: {{cause}}',
    '操作已完成，但未能写入审计记录：{{cause}}',
  ],
  'errors.not_run_again': [
    'It was interrupted, and was not run again, since that could do something twice. Its changes to files were dropped.',
    '它被中断了。为避免重复操作，没有再次运行；它对文件的修改已丢弃。',
  ],
  'errors.outcome_unknown': [
    'This call was interrupted. It may or may not have had its effect.',
    '此调用被中断，无法确定是否已生效。',
  ],

  'errors.bad_path': ['The path is too long, or has a control character.', '路径过长或含有控制字符。'],
  'errors.path_escape': [
    '“{{path}}” leaves its folder, and was refused.',
    '“{{path}}”超出了所在文件夹，已被拒绝。',
  ],
  'errors.needs_folder': ['“{{path}}” is outside the granted folders.', '“{{path}}”不在已授权的文件夹中。'],
  'errors.outside_folders': [
    '“{{path}}” is outside the granted folders.',
    '“{{path}}”不在已授权的文件夹中。',
  ],
  'errors.secret_file': [
    '{{path}} may hold secrets, and is hidden from the agent.',
    '{{path}} 可能含有机密信息，已对智能体隐藏。',
  ],
  'errors.unknown_placeholder': [
    '{{path}} was left as it is: {{placeholder}} stands for a secret that cannot be put back there.',
    '{{path}} 未被修改：{{placeholder}} 代表的机密信息无法在此处还原。',
  ],
  'errors.partial_archive': [
    '{{path}} was not written: the archive has hidden content, which would be lost.',
    '未写入 {{path}}：该压缩包含有隐藏内容，写入会使其丢失。',
  ],
  'errors.secret_in_dependency': [
    '{{path}} is among installed packages, where no secret may be put.',
    '{{path}} 位于已安装的软件包中，不能存放机密信息。',
  ],
  'errors.secret_left_out': [
    'That version of the file came from a backup or mirror, which leaves secrets out, and this device does not know them. Have the agent read a file that holds them, and try again.',
    '该文件版本来自备份或镜像，其中不含机密信息，而此设备尚不知道这些信息。请让智能体读取含有这些信息的文件后重试。',
  ],
  'errors.never_allowed': [
    '{{path}} is part of .git or of a mirror, and stays hidden.',
    '{{path}} 属于 .git 或镜像，将始终隐藏。',
  ],
  'errors.not_one_file': ['{{path}} is not one file in that folder.', '{{path}} 不是该文件夹中的单个文件。'],
  'errors.secret_folder': [
    '“{{folder}}” may hold secrets, so it cannot be granted.',
    '“{{folder}}”可能含有机密信息，不能授权。',
  ],
  'errors.git_directory': ['Nothing inside .git can be changed.', '不能修改 .git 中的任何内容。'],
  'errors.read_only_mode': ['This chat is in read-only mode.', '此对话处于只读模式。'],
  'errors.read_only_folder': ['That folder was granted read-only.', '该文件夹只有只读权限。'],
  'errors.not_granted': [
    'This chat may no longer write to “{{folder}}”. Grant it again first.',
    '此对话已不能写入“{{folder}}”，请先重新授权。',
  ],
  'errors.lapsed_grant': [
    'The browser needs your permission again for “{{folder}}”.',
    '浏览器需要你重新授权“{{folder}}”。',
  ],
  'errors.permission_refused': [
    'The browser did not allow “{{folder}}”. Try again, and accept its prompt.',
    '浏览器未允许访问“{{folder}}”。请重试并在提示中选择允许。',
  ],
  'errors.no_folder_access': [
    'This browser cannot open a folder on your disk. Use “Import a copy” in the folder menu.',
    '此浏览器无法打开磁盘上的文件夹，请使用文件夹菜单中的“导入副本”。',
  ],
  'errors.not_a_folder': ['Drop a folder, not a file.', '请拖入文件夹，而不是文件。'],
  'errors.import_too_large': [
    'An import can have at most {{files}} files and {{megabytes}} MB.',
    '一次最多导入 {{files}} 个文件、{{megabytes}} MB。',
  ],
  'errors.blocked_name': [
    'The browser does not let web apps use the name {{path}}.',
    '浏览器不允许网页应用使用 {{path}} 这个名称。',
  ],
  'errors.disk_error': ['{{path}} could not be used: {{cause}}', '无法访问 {{path}}：{{cause}}'],
  'errors.file_too_large': [
    '{{path}} is over the limit of {{limit}} MB for one file.',
    '{{path}} 超过了单个文件 {{limit}} MB 的上限。',
  ],
  'errors.too_many_files': [
    '{{path}} has more than {{files}} files or {{megabytes}} MB.',
    '{{path}} 超过了 {{files}} 个文件或 {{megabytes}} MB 的上限。',
  ],
  'errors.not_found': ['{{path}} does not exist.', '{{path}} 不存在。'],
  'errors.is_directory': ['{{path}} is a directory.', '{{path}} 是一个目录。'],
  'errors.whole_folder': [
    'A granted folder itself cannot be moved or deleted.',
    '不能移动或删除已授权的文件夹本身。',
  ],
  'errors.path_taken': ['{{path}} is in the way: that name is taken.', '{{path}} 已被占用。'],
  'errors.past_end': ['{{path}} has only {{lines}} lines.', '{{path}} 只有 {{lines}} 行。'],
  'errors.binary_file': ['{{path}} is a binary file.', '{{path}} 是二进制文件。'],
  'errors.unknown_encoding': ['“{{encoding}}” is not an encoding.', '“{{encoding}}”不是有效的编码。'],
  'errors.wrong_encoding': [
    '{{path}} is not valid {{encoding}}, so it was left as it is.',
    '{{path}} 不是有效的 {{encoding}} 文本，因此未作修改。',
  ],
  'errors.unencodable': [
    'The text has characters that {{encoding}} cannot hold.',
    '文本中含有 {{encoding}} 无法表示的字符。',
  ],
  'errors.no_match': ['The text to replace is not in the file.', '文件中找不到要替换的文本。'],
  'errors.many_matches': [
    'The text to replace stands in {{count}} places.',
    '要替换的文本出现了 {{count}} 次。',
  ],
  'errors.bad_pattern': ['The search pattern is not valid. {{cause}}', '搜索表达式无效。{{cause}}'],
  'errors.runaway_pattern': [
    'The search pattern took too long, and was stopped.',
    '搜索表达式耗时过长，已被终止。',
  ],

  'errors.stale_read': [
    '{{path}} changed after the agent read it, and was left as it is.',
    '{{path}} 在智能体读取之后发生了变化，因此未作修改。',
  ],
  'errors.changed_on_disk': [
    '{{path}} changed on disk after the diff was made, and was left as it is.',
    '生成差异之后，磁盘上的 {{path}} 又发生了变化，因此未作修改。',
  ],
  'errors.draft_changed': [
    'The draft changed after it was shown. Look at it again.',
    '草稿在显示之后发生了变化，请重新查看。',
  ],
  'errors.content_gone': ['That version of the file is no longer stored.', '该文件的这个版本已不再保存。'],
  'errors.nothing_to_undo': ['There is nothing to undo.', '没有可撤销的内容。'],
} as const;
