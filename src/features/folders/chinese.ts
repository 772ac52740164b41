import type { Chinese } from '@/kit/operation-words';

export const folders: Chinese = {
  operations: {
    add_folder: '记录用户选择或拖入的目录。授权之前无法访问。',
    grant_folder: '允许一个对话或所有对话使用某个文件夹。',
    revoke_grant: '收回授权。从下一次调用起生效，对等待批准的改动也是如此。',
    forget_folder: '忘记文件夹及其授权、草稿和撤销历史。浏览器存储中的文件夹会被清除。',
    reconnect_folder: '在浏览器重新允许使用文件夹后，完成中断的写入并继续暂停的运行。',
    identify_folder: '指明哪个文件夹是恢复或镜像来的对话所用的文件夹，或是已移动的文件夹。',
    locate_folder: '指明丢失的文件夹现在的位置。名称、授权和历史都会保留。返回该目录对应文件夹的 id。',
    import_folder: '把文件复制到浏览器自身存储中的新文件夹。',
    create_sample_folder: '在浏览器自身存储中创建示例项目的副本。',
    read_folder_ahead: '在后台开始读取对话的工作文件夹，让第一次搜索更快。',
    zip_folder: '把整个文件夹打包成 ZIP 文件，供用户下载。',
  },
  phrases: {
    'The call that asked for it': '请求该文件夹的调用',
    "Make it that chat's working folder even if it has one": '即使该对话已有工作文件夹，也改用此文件夹',
    'The chat in which it is granted': '在哪个对话中授权',
    'A chat\'s id, or "always"': '对话的 id，或 always',
    'From the error that asked': '取自提出询问的错误',
  },
};
