process.env.CURRENCY = 'EUR';
