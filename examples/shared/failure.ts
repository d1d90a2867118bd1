// A page that cannot run says so under its heading. It listens from when it is first imported, which
// is before the page's own code runs.

const NO_WEBGL =
  'This scene needs WebGL 2, which this browser lacks or has turned off. ' +
  'Turn on hardware acceleration in its settings, or try another browser.';

const notice = Object.assign(document.createElement('p'), { className: 'failure', role: 'alert' });

function show(error: unknown): void {
  if (!(error instanceof Error)) return;
  const lacksWebGL = /creating WebGL context|needs WebGL/.test(error.message);
  notice.textContent = lacksWebGL ? NO_WEBGL : `Something went wrong: ${error.message}`;
  document.querySelector('header')?.append(notice);
  // With nothing drawn, the controls would only mislead.
  if (lacksWebGL) document.querySelector('footer')?.style.setProperty('display', 'none');
}

addEventListener('error', ({ error }) => show(error));
addEventListener('unhandledrejection', ({ reason }) => show(reason));
