import 'fake-indexeddb/auto';
import './newer-node';
