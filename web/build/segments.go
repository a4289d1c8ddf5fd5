package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// From the WebAssembly binary format.
const (
	moduleHeaderSize = 8
	dataSection      = 11
	activeSegment    = "\x00\x41" // for memory 0, at the i32.const that follows
	endOfExpression  = "\x0b"
)

var errUnknownLayout = errors.New("the module is not laid out as Go's linker does it")

// shrinkData rewrites a module's data as one segment. Go's linker cuts it into 100,000 to leave
// out runs of zeros, but zeros compress to nothing and each segment's address does not.
func shrinkData(module []byte) ([]byte, error) {
	r := wasmReader{rest: module}
	joined := bytes.Clone(r.take(moduleHeaderSize))
	for len(r.rest) > 0 {
		id := r.take(1)[0]
		content := r.take(r.number())
		if id == dataSection {
			memory, err := initialMemory(content)
			if err != nil {
				return nil, err
			}
			content = appendSized([]byte("\x01"+activeSegment+"\x00"+endOfExpression), memory)
		}
		joined = appendSized(append(joined, id), content)
	}
	return joined, nil
}

// initialMemory is what a data section puts into memory.
func initialMemory(section []byte) ([]byte, error) {
	var memory []byte
	r := wasmReader{rest: section}
	for range r.number() {
		kind := r.take(len(activeSegment))
		address := r.number()
		end := r.take(1)
		if string(kind) != activeSegment || string(end) != endOfExpression {
			return nil, errUnknownLayout
		}
		content := r.take(r.number())
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory, nil
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

type wasmReader struct{ rest []byte }

func (r *wasmReader) take(size int) (taken []byte) {
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}

// number reads a LEB128 that is not negative.
func (r *wasmReader) number() int {
	value, size := binary.Uvarint(r.rest)
	r.take(size)
	return int(value)
}
