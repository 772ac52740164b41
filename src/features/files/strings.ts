export const files = {
  'files.folders': ['Folders', '文件夹'],
  'files.noFolders': [
    'No folder is granted yet. Drop one on a chat.',
    '尚未授权任何文件夹。可将文件夹拖到对话中。',
  ],
  'files.noFoldersHint': [
    'The folders that you give to a chat show here, to read and edit.',
    '授权给对话的文件夹会显示在这里，可供查看和编辑。',
  ],
  'files.find': ['Go to a file', '转到文件'],
  'files.browse': ['Browse', '浏览'],
  'files.pick': ['Pick a file to see or edit it', '选择一个文件以查看或编辑'],
  'files.pickHint': [
    'What you save, rename or delete here can be undone. Secret files stay hidden.',
    '在这里保存、重命名或删除的内容都可以撤销。机密文件不会显示。',
  ],
  'files.manage': ['Manage folders', '管理文件夹'],
  'files.history': ['Your edits', '你的编辑记录'],
  'files.back': ['Back to the files', '返回文件列表'],
  'files.emptyDirectory': ['Empty', '空'],
  'files.actions': ['Actions for {{name}}', '{{name}} 的操作'],
  'files.name': ['Name', '名称'],
  'files.newFile': ['New file', '新建文件'],
  'files.upload': ['Upload files', '上传文件'],
  'files.uploaded_one': ['Added {{count}} file.', '已添加 {{count}} 个文件。'],
  'files.uploaded_other': ['Added {{count}} files.', '已添加 {{count}} 个文件。'],
  'files.download': ['Download', '下载'],
  'files.zip': ['Download as ZIP', '下载为 ZIP'],
  'files.zipHint': ['Without secret files and .git', '不含机密文件和 .git'],
  'files.rename': ['Rename', '重命名'],
  'files.renamed': ['Renamed to {{name}}.', '已重命名为 {{name}}。'],
  'files.delete': ['Delete', '删除'],
  'files.deleted': ['Deleted {{name}}.', '已删除 {{name}}。'],
  'files.unsaved': ['Not saved', '未保存'],
  'files.inDraft': ['In the draft', '草稿中'],
  'files.scriptsOff': [
    'Scripts are off. This browser or host does not keep a preview off the network, so a script could send out the files of this folder.',
    '脚本已停用。当前浏览器或站点无法阻止预览联网，脚本可能把此文件夹中的文件发送出去。',
  ],
  'files.runScripts': ['Run scripts', '运行脚本'],
  'files.preview': ['Preview', '预览'],
  'files.source': ['Source', '源码'],
  'files.gone': ['This file is not there any more', '此文件已不存在'],
  'files.size': [
    '{{count}} bytes. Download it to open it in another program.',
    '{{count}} 字节。可下载后用其他程序打开。',
  ],

  'edit.collides': [
    'Not saved: the same lines changed on disk while you were editing. Your text is still here.',
    '未保存：你编辑期间，磁盘上的相同几行也被修改了。你的文本仍在这里。',
  ],
  'edit.gone': [
    'This file was deleted or moved while you were editing. Your text is still here.',
    '你编辑期间，此文件已被删除或移走。你的文本仍在这里。',
  ],
  'edit.draft.collides': [
    'Not saved: the same lines changed in the draft while you were editing. Your text is still here.',
    '未保存：你编辑期间，草稿中的相同几行也被修改了。你的文本仍在这里。',
  ],
  'edit.draft.deleted': [
    'Not saved: the draft now deletes this file. Your text is still here.',
    '未保存：草稿现在会删除此文件。你的文本仍在这里。',
  ],
  'edit.draft.left': [
    'Not saved: this file left the draft while you were editing. Your text is still here.',
    '未保存：你编辑期间，此文件已不在草稿中。你的文本仍在这里。',
  ],
  'edit.replace': ['Replace it with mine', '用我的版本替换'],
  'edit.intoDraft': ['Put mine in the draft', '把我的版本放入草稿'],
  'edit.recreate': ['Save it here again', '重新保存到此处'],
  'edit.theirs': ['What the file holds now', '文件现在的内容'],

  'errors.already_exists': [
    '{{path}} already exists, so nothing was added.',
    '{{path}} 已存在，因此未添加任何文件。',
  ],
  'errors.zip_too_large': [
    'A ZIP file can hold {{megabytes}} MB. Pick a smaller directory.',
    'ZIP 文件最多可容纳 {{megabytes}} MB，请选择较小的目录。',
  ],
} as const;
