//go:build js

// Command store is the workspace on IndexedDB. It is a module of its own, in a worker of its own:
// the first answer does not wait for it, and ending the engine never cuts a write short.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"syscall/js"

	"github.com/hack-pad/go-indexeddb/idb"
	"github.com/hack-pad/hackpadfs/indexeddb"

	"whymatch/wasm/store/workspace"
)

const database = "whymatch"

var open = sync.OnceValues(func() (*workspace.Workspace, error) {
	if !js.Global().Get("indexedDB").Truthy() {
		return nil, errors.New("IndexedDB is turned off")
	}
	// Strict: "saved" is said only of what is on the disk.
	files, err := indexeddb.NewFS(context.Background(), database, indexeddb.Options{TransactionDurability: idb.DurabilityStrict})
	if err != nil {
		return nil, err
	}
	return workspace.Open(files)
})

// main publishes whymatchStore(method, argument, reply) for web/src/workspace/worker.ts.
func main() {
	js.Global().Set("whymatchStore", js.FuncOf(func(_ js.Value, args []js.Value) any {
		// IndexedDB answers through the event loop, which this callback must not hold up.
		go func() { args[2].Invoke(reply(call(args[0].String(), args[1].String()))) }()
		return nil
	}))
	select {}
}

func call(method, argument string) ([]byte, error) {
	w, err := open()
	if err != nil {
		return nil, err
	}
	answer, err := w.Call(method, []byte(argument))
	if err != nil {
		return nil, err
	}
	return json.Marshal(answer)
}

func reply(answer []byte, err error) map[string]any {
	refusal, refused := errors.AsType[*workspace.Refusal](err)
	switch {
	case err == nil:
		return map[string]any{"json": string(answer)}
	case refused:
		return map[string]any{"code": string(refusal.Cause), "detail": refusal.Message}
	case errors.Is(err, idb.NewDOMException("QuotaExceededError")):
		return map[string]any{"code": "full", "detail": err.Error()}
	default:
		return map[string]any{"code": "unavailable", "detail": err.Error()}
	}
}
