import { expose } from 'comlink';
import { convertOrFail } from '@/app/engine/document-service';

expose(convertOrFail);
