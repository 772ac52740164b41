import { expose } from 'comlink';
import { documentService } from '@/app/engine/document-service';

expose(documentService);
