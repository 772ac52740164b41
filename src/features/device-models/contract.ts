import type { deviceModelOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    deviceModels: typeof deviceModelOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    deviceModels:
      | 'bad_link'
      | 'copy_interrupted'
      | 'device_no_space'
      | 'device_too_large'
      | 'device_twice'
      | 'download_failed'
      | 'download_refused'
      | 'download_wrong'
      | 'gguf_part'
      | 'not_gguf';
  }
}
