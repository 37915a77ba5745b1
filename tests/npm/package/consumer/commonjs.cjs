const tempolearn = require('tempolearn');
const { timeline } = require('tempolearn/charts');

const chart = timeline([{ action: 'walk', start: 0, end: 2 }]);
import('./use.js')
  .then(({ useBothMethods }) => useBothMethods(tempolearn))
  .then((result) => console.log(JSON.stringify({ ...result, chart })));
