import type { Chinese } from '@/kit/operation-words';

export const deviceModels: Chinese = {
  operations: {
    download_device_model: '开始下载 GGUF 模型，以便在本设备上运行。',
    import_device_model: '把 GGUF 模型复制到浏览器存储，以便在本设备上运行。',
    retry_device_model: '继续处理下载或首次加载失败的模型。',
    remove_device_model: '从本设备删除模型，或取消其下载。',
    choose_device_model: '把本设备上的模型设为默认模型。',
    update_device_options: '设置 Hugging Face 镜像，或让模型不使用显卡。',
  },
};
