import type { Chinese } from '@/kit/operation-words';

export const backup: Chinese = {
  operations: {
    export_backup: '把所有记录和附件打包成一个 ZIP 文件，不含密钥。',
    import_backup: '把备份合并到现有数据中。不会删除任何内容，损坏的文件不会造成任何改动。',
    restore_held: '让备份中会指示智能体、连接主机或授予权限的内容生效。',
    dismiss_held: '略去备份不能自行带入的内容。再次导入时会重新提供。',
    cancel_transfer: '取消正在进行的备份或导入。',
    start_mirror: '在文件夹中保存所有数据的副本，并合并其中已有的内容。',
    stop_mirror: '停止镜像。文件夹中的内容会保留。',
    sync_mirror: '立即读写镜像。',
  },
};
