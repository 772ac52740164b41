/** The errors of the layers below the features, and those that several features raise. */
export const errors = {
  'errors.folder_missing': [
    'The folder “{{folder}}” is missing: it was moved, renamed or deleted.',
    '找不到文件夹“{{folder}}”：它已被移动、重命名或删除。',
  ],
  'errors.folder_unknown': [
    'These changes were made in a folder called “{{folder}}” that this browser does not know yet.',
    '这些修改是在名为“{{folder}}”的文件夹中进行的，此浏览器还不认识该文件夹。',
  ],
  'errors.two_drafts': [
    'A chat has two drafts of {{path}}. Apply or discard one of them first.',
    '某个对话中有 {{path}} 的两份草稿，请先应用或放弃其中一份。',
  ],
  'errors.deleted_since_read': [
    '{{path}} was deleted after the agent read it, so it was not made again.',
    '{{path}} 在智能体读取之后已被删除，因此未重新创建。',
  ],
  'errors.link_in_way': [
    '{{path}} is a symbolic link, which the browser can neither follow nor replace.',
    '{{path}} 是符号链接，浏览器既无法跟随也无法替换它。',
  ],
  'errors.not_empty': ['The directory {{path}} still holds something.', '目录 {{path}} 中仍有其他内容。'],
  'errors.name_too_long': [
    '“{{name}}…” is too long for a name: the limit is {{limit}} bytes.',
    '“{{name}}…”作为名称过长：上限为 {{limit}} 字节。',
  ],
  'errors.draft_moved': [
    '{{path}} was changed in the draft meanwhile, so nothing was changed.',
    '{{path}} 在此期间已在草稿中被修改，因此未做任何更改。',
  ],
  'errors.file_busy': [
    'Another change to {{path}} waits for your decision, so nothing was changed.',
    '对 {{path}} 的另一项修改正在等待你的决定，因此未做任何更改。',
  ],
  'errors.storage_full': [
    'The browser has no storage left. Free some disk space or empty the trash, and try again.',
    '浏览器存储空间已满。请释放磁盘空间或清空回收站后重试。',
  ],
  'errors.damaged_file': [
    '{{file}} is incomplete or damaged ({{cause}}).',
    '{{file}} 不完整或已损坏（{{cause}}）。',
  ],
  'errors.newer_format': [
    'A newer version of Deskhand wrote this. Update Deskhand, and try again.',
    '这是由更新版本的 Deskhand 写入的，请先更新 Deskhand。',
  ],
  'errors.bad_zip': ['This is not a whole ZIP file ({{cause}}).', '这不是完整的 ZIP 文件（{{cause}}）。'],
  'errors.transfer_cancelled': [
    'Cancelled. Whatever was already imported stays, and importing again adds the rest.',
    '已取消。已导入的内容会保留，再次导入会补全其余部分。',
  ],
  'errors.device_unsupported': [
    'This browser cannot run a model, because it lacks 64-bit WebAssembly. Chrome and Edge can.',
    '此浏览器不支持 64 位 WebAssembly，无法运行模型。Chrome 和 Edge 可以。',
  ],
  'errors.device_runtime': [
    'llama.cpp could not be fetched from the address of this app. Its first use needs a connection to it.',
    '无法从本应用的地址获取 llama.cpp。首次使用需要能访问该地址。',
  ],
  'errors.device_load': [
    'The model could not be loaded. The file may be damaged or of an unknown kind, or memory may be short.\n{{cause}}',
    '无法加载模型。文件可能已损坏或类型不受支持，也可能是内存不足。\n{{cause}}',
  ],
  'errors.device_failed': ['The model on this device failed: {{cause}}', '本设备上的模型运行失败：{{cause}}'],
  'errors.device_missing': [
    '{{name}} is not on this device. Add it in Settings, or pick another model.',
    '{{name}} 不在本设备上。请在设置中添加，或改用其他模型。',
  ],
  'errors.needs_encoding': [
    '{{name}} is not UTF-8, and no other encoding was chosen.',
    '{{name}} 不是 UTF-8 编码，且未选择其他编码。',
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
    '{{name}} has no text, only pictures: it seems to be a scan. To have it read, set a model for reading images in Settings → Models.',
    '{{name}} 只有图片、没有文字，可能是扫描件。如需读取，请在“设置 → 模型”中指定识别图片的模型。',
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
  'errors.provider_unconfirmed': [
    'The provider at {{url}} came from a backup. To use it, edit and save it in Settings.',
    '位于 {{url}} 的服务商来自备份。如需使用，请在设置中编辑并保存。',
  ],
  'errors.no_model': [
    'No model is chosen. Pick one, or add a provider in Settings.',
    '还没有选择模型。请选择一个，或在设置中添加服务商。',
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
  'errors.path_taken': ['{{path}} is in the way: that name is taken.', '{{path}} 已被占用。'],
  'errors.binary_file': ['{{path}} is a binary file.', '{{path}} 是二进制文件。'],
  'errors.unknown_encoding': ['“{{encoding}}” is not an encoding.', '“{{encoding}}”不是有效的编码。'],
  'errors.unencodable': [
    'The text has characters that {{encoding}} cannot hold.',
    '文本中含有 {{encoding}} 无法表示的字符。',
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
  'errors.content_gone': ['That version of the file is no longer stored.', '该文件的这个版本已不再保存。'],
  'errors.no_embeddings': [
    '{{model}} returned no embeddings. Pick an embedding model.',
    '{{model}} 没有返回向量，请选择嵌入模型。',
  ],
  'errors.embedding_slow': [
    '{{model}} did not answer within {{seconds}} s.',
    '{{model}} 在 {{seconds}} 秒内没有响应。',
  ],
  'errors.chat_busy': [
    'The agent is still at work in this chat. Stop it, or wait.',
    '智能体仍在此对话中工作，请先停止或等待它完成。',
  ],
  'errors.message_too_long': [
    'The message alone is too long for this model’s context window. Shorten it, or pick a larger model.',
    '仅这条消息就超出了模型的上下文窗口。请缩短它，或选择更大的模型。',
  ],
  'errors.not_an_image': [
    '{{name}} is not a PNG, JPEG, GIF or WebP image, or is damaged.',
    '{{name}} 不是 PNG、JPEG、GIF 或 WebP 图片，或已损坏。',
  ],
  'errors.image_too_large': [
    '{{name}} is too large. An image can have {{limit}} MB.',
    '{{name}} 太大，单张图片最多 {{limit}} MB。',
  ],
  'errors.no_image_model': [
    'Choose a model for reading images under Settings, Models and spending.',
    '请在“设置”的“模型与开销”中选择用于识别图片的模型。',
  ],
  'errors.model_org_refuses': [
    'This key’s organisation does not allow calls from a browser. That is a setting of the organisation, not a wrong key. Use a key of another organisation, or OpenRouter.',
    '此密钥所属的组织不允许来自浏览器的调用。这是组织的设置，并非密钥有误。请改用其他组织的密钥或 OpenRouter。',
  ],
  'errors.model_billing': [
    'The balance or the plan is used up. Check the billing at the provider. {{cause}}',
    '余额或套餐已用完，请到服务商处查看账单。{{cause}}',
  ],
  'errors.model_allowance': [
    'This one request is larger than the plan allows in a minute. Use /compact, another model or a larger plan. {{cause}}',
    '单个请求已超过套餐的每分钟额度。请使用 /compact、更换模型或升级套餐。{{cause}}',
  ],
  'errors.model_rate': ['The provider is limiting the rate of calls. {{cause}}', '服务商正在限流。{{cause}}'],
  'errors.model_busy': ['The provider is overloaded or down. {{cause}}', '服务商过载或暂时不可用。{{cause}}'],
  'errors.model_overflow': [
    'The chat does not fit in the model’s context window, even compacted. Use /clear or a larger model. {{cause}}',
    '即使经过压缩，对话仍超出模型的上下文窗口。请使用 /clear 或更大的模型。{{cause}}',
  ],
  'errors.model_server_window': [
    'The server’s context is too small, so it dropped the start of the chat. Raise it (in Ollama with OLLAMA_CONTEXT_LENGTH), and enter that size in the model’s details.',
    '服务器的上下文太小，丢弃了对话的开头。请调大（Ollama 使用 OLLAMA_CONTEXT_LENGTH），并在模型详情中填写该大小。',
  ],
  'errors.model_signature': [
    'The provider refused its own earlier reasoning. Use /clear. {{cause}}',
    '服务商拒绝了它先前的推理内容，请使用 /clear。{{cause}}',
  ],
  'errors.model_needs_responses': [
    'This model takes tools only in the Responses format. Switch the provider’s format to OpenAI Responses. {{cause}}',
    '此模型只在 Responses 格式下支持工具。请将服务商的接口格式改为 OpenAI Responses。{{cause}}',
  ],
  'errors.model_no_tools': [
    'This model, or its server, takes no tools, which the agent needs. Pick another model. {{cause}}',
    '此模型或其服务器不支持工具调用，而智能体离不开它。请换一个模型。{{cause}}',
  ],
  'errors.local_network_denied': [
    'The browser does not let this site reach {{url}}. Click the icon left of the address, and allow “Local network access” (or “Apps on device”) in the site’s settings.',
    '浏览器不允许本站访问 {{url}}。请点击地址栏左侧的图标，在网站设置中允许“本地网络访问”（或“设备上的应用”）。',
  ],
  'errors.price_unknown': [
    'The price of {{model}} is unknown, so the spending cap cannot be kept. Enter it in the model’s details.',
    '{{model}} 的价格未知，因此无法执行开销上限。请在模型详情中填写价格。',
  ],
  'errors.model_no_images': ['This model cannot see images. {{cause}}', '此模型无法识别图片。{{cause}}'],
  'errors.model_bad_call': [
    'The model wrote a tool call that its server could not read. {{cause}}',
    '模型生成的工具调用无法被其服务器解析。{{cause}}',
  ],
  'errors.model_unknown': [
    'The provider has no such model. Check its name. {{cause}}',
    '服务商没有此模型，请检查名称。{{cause}}',
  ],
  'errors.model_down': [
    'Nothing answers at {{url}}. Check the address, that the server runs, and that the browser lets this site reach your local network.',
    '{{url}} 没有任何响应。请检查地址、服务器是否在运行，以及浏览器是否允许本站访问本地网络。',
  ],
  'errors.model_blocked': [
    'The server is up, but the browser may not read its answer. Most likely it does not accept calls from web pages (CORS). On some hosts a wrong key looks the same.',
    '服务器在线，但浏览器无权读取它的响应。很可能它不接受来自网页的调用（CORS）；在某些主机上，密钥错误也会如此。',
  ],
  'errors.model_format': [
    'This server speaks another format: {{format}}.',
    '此服务器使用另一种接口格式：{{format}}。',
  ],
  'errors.model_url': [
    'The server answers, but there is no model API at this base URL. Check its path.',
    '服务器有响应，但此基础 URL 下没有模型接口，请检查路径。',
  ],
  'errors.model_url_fix': ['The base URL should be {{baseUrl}}.', '基础 URL 应为 {{baseUrl}}。'],
  'errors.no_model_list': [
    'This server lists no models. Type the model’s name.',
    '此服务器不提供模型列表，请直接输入模型名称。',
  ],
  'errors.probe_slow': [
    'The model took more than {{seconds}} seconds, so the probe was given up.',
    '模型用时超过 {{seconds}} 秒，探测已放弃。',
  ],
  'errors.sign_in_failed': ['Signing in failed. {{cause}}', '登录失败。{{cause}}'],
  'errors.keys_locked': [
    'Your API keys are locked. Enter the passphrase under Settings, Providers.',
    '你的 API 密钥已锁定。请在“设置”的“服务商”中输入口令。',
  ],
  'errors.wrong_passphrase': ['That is not the passphrase.', '口令不正确。'],
  'errors.chat_cap': ['This chat has reached its spending cap.', '此对话已达到开销上限。'],
  'errors.day_cap': ['Today’s spending cap has been reached.', '已达到今日的开销上限。'],
  'errors.undo_expired': [
    'That change is too old to undo: the journal keeps the newest {{megabytes}} MB.',
    '该修改已无法撤销：日志只保留最近 {{megabytes}} MB。',
  ],
  'errors.runtime_unavailable': [
    'The sandbox could not be loaded. Its first use needs a connection: reload the page when there is one.',
    '无法加载沙箱。首次使用需要联网，请在联网后重新加载页面。',
  ],
  'errors.needs_chat': [
    'This works only within a chat. Pick one.',
    '此操作只能在对话中进行，请选择一个对话。',
  ],
} as const;
