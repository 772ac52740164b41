import type { Chinese } from '@/kit/operation-words';

export const providers: Chinese = {
  operations: {
    save_provider: '添加或修改服务商，不会调用它。最先保存的模型会成为默认模型。',
    delete_provider: '移除服务商及其密钥。',
    test_provider: '用这些设置（无论是否已保存）发起一次真实调用。失败时给出最可能的原因。',
    list_models: '获取服务商自己的模型列表。已保存的服务商会保留该列表。',
    finish_sign_in: '用 OpenRouter 的一次性代码换取密钥，并保存服务商。返回其 id。',
    save_model: '把模型加入服务商的已选模型，并填写优先于其他来源的信息。',
    probe_model: '测试模型能否流式输出、调用工具、同时调用多个工具和识图，并保存结果。',
    update_model_settings: '修改模型的调用方式、开销上限，以及等待批准的方式。',
    get_key_state: '说明 API 密钥是否设有口令，以及是否已输入口令。',
    set_passphrase: '用口令加密 API 密钥；null 表示恢复为明文保存。',
    unlock_keys: '输入口令，对所有打开的标签页生效。等待口令的运行会继续。',
    lock_keys: '在所有打开的标签页中忘记口令。',
    erase_keys: '清除所有 API 密钥和口令，用于忘记口令的情况。',
  },
  phrases: {
    'Leave it out to keep the stored one': '留空则保留已保存的值',
  },
};
