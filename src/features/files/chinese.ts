import type { Chinese } from '@/kit/operation-words';

export const files: Chinese = {
  operations: {
    browse_directory: '为文件浏览器列出目录，包括被忽略的文件。',
    open_file: '获取文件的字节；文件不存在时返回 null。',
    locate_files: '对每个指向文件的名称给出完整路径，其余的给出 null。',
    save_file: '保存用户自己的编辑。期间在磁盘上做的修改会合并进来，绝不会未经询问就覆盖。',
    upload_files: '把新文件放入目录。不会覆盖已有文件。',
    move_path: '重命名磁盘上的文件或目录。可以撤销。',
    remove_path: '从磁盘删除文件或目录。可以撤销。',
    zip_directory: '把目录打包成 ZIP 文件供下载，不含机密文件和 .git。',
  },
  phrases: {
    'A later version that the user has chosen to replace. Null is a file that is gone':
      '用户选择替换的较新版本。null 表示文件已不存在',
    'The bytes that the edit started from': '开始编辑时的字节',
  },
};
