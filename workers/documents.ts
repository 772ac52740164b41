import { documentService } from '@/app/engine/document-service';
import { serveEngine } from '@/base/side-workers';

serveEngine(documentService);
