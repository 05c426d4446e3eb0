import { render } from 'preact';
import { App } from './app.js';
import { takeTokenFromUrl } from './token.js';

takeTokenFromUrl();
addEventListener('hashchange', takeTokenFromUrl);
render(<App />, document.getElementById('app')!);
