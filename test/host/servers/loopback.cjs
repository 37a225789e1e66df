// Preloaded into servers that would listen on every interface. It keeps them on loopback and prints the port.
const net = require('node:net');

const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (port, ...rest) {
  this.once('listening', () => console.log(`port ${this.address().port}`));
  return listen.call(
    this,
    Number(port),
    '127.0.0.1',
    rest.find((each) => typeof each === 'function'),
  );
};
