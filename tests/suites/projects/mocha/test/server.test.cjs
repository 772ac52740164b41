const { gzipSync } = require('node:zlib');
const { total } = require('@suites/shared');
const express = require('express');
const request = require('supertest');

const app = express()
  .use(express.json())
  .use('/files', express.static(__dirname))
  .post('/total', ({ body }, response) =>
    response.cookie('seen', 'yes').json({ total: total(body), currency: process.env.CURRENCY }),
  )
  .get('/old', (_, response) => response.redirect('/files/server.test.cjs'));

describe('a server', () => {
  it('answers JSON', () =>
    request(app)
      .post('/total')
      .send([1, 2])
      .expect('Set-Cookie', /seen=yes/)
      .expect(200, { total: 3, currency: 'EUR' }));
  it('reads a packed body', () =>
    request(app)
      .post('/total')
      .type('json')
      .set('Content-Encoding', 'gzip')
      .serialize((body) => body)
      .send(gzipSync('[4]'))
      .expect(200, /4/));
  it('serves a range of a file', () =>
    request(app)
      .get('/files/server.test.cjs')
      .set('Range', 'bytes=0-4')
      .expect('Content-Length', '5')
      .expect(206));
  it('redirects', () => request(app).get('/old').redirects(1).expect(200));
  it('fails on purpose: a wrong status', () => request(app).get('/nothing').expect(200));
  it('is pending');
});
