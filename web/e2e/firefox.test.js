// Playwright drives only its own build of Firefox. So a script in the page does the steps, and reports.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { findProgram } from './support/browser.js'
import { scratchFolder } from './support/command.js'
import { celPolicy, linkTo, policy, request } from './support/scenarios.js'
import { serveSite } from './support/server.js'

const firefox = process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox')
const skip = !firefox && !process.env.CI && 'Firefox is not installed'

async function steps({ typed, linkWithCEL }) {
  const report = (text) => fetch(`report/${encodeURIComponent(text)}`)
  addEventListener('error', (event) => report(`failed: ${event.message}`))
  addEventListener('unhandledrejection', (event) => report(`failed: ${event.reason}`))
  const until = async (what, holds) => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 50))
    await report(what)
  }
  const outcome = (name) => until(name, () => document.querySelector(`[data-outcome="${name}"]`))

  await outcome('not-matched')
  const editor = document.querySelector('[role=textbox][aria-label=Request]')
  editor.focus()
  getSelection().selectAllChildren(editor)
  document.execCommand('insertText', false, typed)
  await outcome('applies')
  await until('address', () => location.hash.startsWith('#v1='))
  location.assign(linkWithCEL)
  await outcome('skipped')
  await until('offline', () => navigator.serviceWorker.controller)
  await report('done')
}

/** Preferences that send whatever Firefox asks of its makers' hosts to our own server. */
function keepingToLoopback({ hostname, port }) {
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': hostname,
    'network.proxy.http_port': Number(port),
    'network.proxy.ssl': hostname,
    'network.proxy.ssl_port': Number(port),
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
    'network.dns.disabled': true,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'termsofuse.bypassNotification': true,
  }
  return Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
}

test('Firefox opens a link, answers an edit, and loads the full module', { skip }, async (t) => {
  const given = {
    typed: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: team-a}}',
    linkWithCEL: linkTo({ policy: celPolicy('false'), request: request() }),
  }
  const page = readFileSync('dist/index.html', 'utf8').replace('<script', '<script src="steps.js"></script>$&')
  const site = await serveSite()
  t.after(() => site.close())
  const profile = scratchFolder(t)
  writeFileSync(join(profile, 'user.js'), keepingToLoopback(new URL(site.url)).join(''))

  const reported = []
  const finished = new Promise((resolve) => {
    setTimeout(resolve, 180_000).unref()
    site.intercept = (path, response) => {
      if (path === 'index.html') return response.end(page)
      if (path === 'steps.js') return response.end(`(${steps})(${JSON.stringify(given)})`)
      if (!path.startsWith('report/')) return false
      reported.push(path.slice('report/'.length))
      if (/^report\/(done|failed)/.test(path)) resolve()
      return response.end()
    }
  })
  const link = site.url + linkTo({ policy: policy(), request: request({ namespace: 'other' }) })
  const browser = spawn(firefox, ['--headless', '--no-remote', '--profile', profile, link], { stdio: 'ignore' })
  const closed = once(browser, 'close')
  await Promise.race([finished, closed])
  browser.kill()
  await closed
  assert.deepEqual(reported, ['not-matched', 'applies', 'address', 'skipped', 'offline', 'done'])
})
