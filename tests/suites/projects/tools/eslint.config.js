export default [{ files: ['src/*.js'], rules: { 'no-magic-numbers': 'error' } }];
