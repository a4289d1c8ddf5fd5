package bridge

import (
	"errors"
	"runtime"
	"syscall/js"

	"whymatch/engine/report"
)

// ballastSize counts as live heap, so that the collector runs after every 16 MiB of garbage and
// not in every other call, while a large scenario still gets the usual ratio.
const ballastSize = 16 << 20

// Serve publishes the bridge as globalThis.whymatch and never returns. Its counterpart is
// web/src/engine/worker.ts.
func (b *Bridge) Serve() {
	defer runtime.KeepAlive(make([]byte, ballastSize))
	js.Global().Set("whymatch", map[string]any{
		"setText": js.FuncOf(func(_ js.Value, args []js.Value) any {
			b.SetText(report.Source(args[0].String()), args[1].String())
			return nil
		}),
		"call": js.FuncOf(func(_ js.Value, args []js.Value) any {
			return reply(b.Call(args[0].String(), []byte(args[1].String())))
		}),
	})
	select {}
}

// reply gives an answer as a bare string, because each field of an object is a call to JavaScript.
func reply(answer []byte, err error) any {
	switch {
	case errors.Is(err, ErrNeedsFull):
		return map[string]any{"kind": "needs-full"}
	case err != nil:
		return map[string]any{"kind": "refused", "message": err.Error()}
	default:
		return string(answer)
	}
}
