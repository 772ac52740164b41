import type { Chinese } from '@/kit/operation-words';

export const commands: Chinese = {
  operations: {
    run_command: '在沙箱中运行 bash，起始目录是工作文件夹。',
    run_python: '在沙箱中运行 Python。需要查看的内容请打印出来。保存的图片会显示出来。',
    run_by_hand: '不经模型，在对话中运行 shell 命令。模型会随下一条消息看到它。',
    start_server:
      '在沙箱中基于草稿启动 Node 网页服务器，例如 `npm start`。它会保持运行，并在文件变化时重启。可用 curl 或 inspect_page 访问。',
    stop_server: '停止某个端口上的网页服务器，或此对话的全部服务器。',
    list_servers: '读取此对话各网页服务器的状态和日志。',
    control_server: '停止或重启服务器。',
    start_disk_servers: '同时基于磁盘上的文件运行对话的服务器，供预览对比。',
    install_python_packages: '为沙箱下载 Python 包及其依赖（pip install），例如 openpyxl、numpy 或 pandas。',
    remove_python_package: '移除已下载的 Python 包。',
    set_package_sources: '选择 Python 包的来源。',
  },
  phrases: {
    'Seconds, default 120': '秒数，默认 120',
    'Seconds to wait for an answer, default 30': '等待响应的秒数，默认 30',
    'Servers to start before it, such as a back end': '需要先启动的服务器，如后端',
  },
};
