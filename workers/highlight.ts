import { expose } from 'comlink';
import { createHighlighter } from '@/kit/markdown/highlighter';

expose(createHighlighter());
