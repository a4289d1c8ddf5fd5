// Package launcher takes what the npm package's launcher, web/src/cli, hands to the WebAssembly build.
package launcher
