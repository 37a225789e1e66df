import { render } from 'preact';
import { App } from './app.tsx';
import { takeTokenFromAddress } from './api.ts';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/content.css';
import './styles/chat.css';

await takeTokenFromAddress();
// Pasting the address of a new run into this tab changes only the part after the `#`, which loads nothing.
addEventListener('hashchange', async () => (await takeTokenFromAddress()) && location.reload());
render(<App />, document.body);
