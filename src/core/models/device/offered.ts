import { HUB } from './files';

export interface OfferedModel {
  name: string;
  role: 'ablest' | 'smallest' | 'alternative';
  /** At a fixed revision, so that the size and the hash stay true. */
  link: string;
  bytes: number;
  sha256: string;
}

/** All are trained to call tools, in English and Chinese, and are under Apache 2.0. */
export const OFFERED: OfferedModel[] = [
  {
    name: 'Qwen3.5-2B',
    role: 'ablest',
    link: `${HUB}/unsloth/Qwen3.5-2B-GGUF/resolve/f6d5376be1edb4d416d56da11e5397a961aca8ae/Qwen3.5-2B-Q4_K_M.gguf`,
    bytes: 1_280_835_840,
    sha256: 'aaf42c8b7c3cab2bf3d69c355048d4a0ee9973d48f16c731c0520ee914699223',
  },
  {
    name: 'Qwen3-1.7B',
    role: 'alternative',
    link: `${HUB}/unsloth/Qwen3-1.7B-GGUF/resolve/d7f544eead698dbd1f15126ef60b45a1e1933222/Qwen3-1.7B-Q4_K_M.gguf`,
    bytes: 1_107_409_472,
    sha256: 'b139949c5bd74937ad8ed8c8cf3d9ffb1e99c866c823204dc42c0d91fa181897',
  },
  {
    name: 'Qwen3.5-0.8B',
    role: 'smallest',
    link: `${HUB}/unsloth/Qwen3.5-0.8B-GGUF/resolve/6ab461498e2023f6e3c1baea90a8f0fe38ab64d0/Qwen3.5-0.8B-Q4_K_M.gguf`,
    bytes: 532_517_120,
    sha256: 'bd258782e35f7f458f8aced1adc053e6e92e89bc735ba3be89d38a06121dc517',
  },
];
