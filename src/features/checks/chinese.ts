import type { Chinese } from '@/kit/operation-words';

export const checks: Chinese = {
  operations: {
    run_checks: '在草稿上运行项目的检查（测试、类型、代码规范）。检查写入的内容会被丢弃。',
    stop_checks: '停止对话中正在运行的检查。',
    read_checks: '说明草稿的检查状态。',
    read_project_checks: '列出项目的检查。',
    set_checks: '保存项目或文件夹的检查。null 表示恢复为建议的检查。',
  },
};
