package main

import (
	"bytes"
	"encoding/binary"
)

// From pcHeader and _func in Go's runtime. The first bytes of the header change with the layout.
const (
	functionTableMark = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	headerFunctionCount, headerValueTables, headerFunctions = 8, 56, 64

	functionStackTable, functionFileTable, functionDataCount, functionData = 16, 20, 28, 44
)

var littleEndian = binary.LittleEndian

// dropLineNumbers removes the file and the line of each instruction from a module's memory. They
// are a twentieth of the download, and no linker flag leaves them out. A stack trace still names
// its functions, and the same scenario gives the lines in a native build.
func dropLineNumbers(memory []byte) {
	start := bytes.Index(memory, []byte(functionTableMark))
	if start < 0 {
		return
	}
	header := memory[start:]
	word := func(offset int) uint64 { return littleEndian.Uint64(header[offset:]) }
	tables, functions := header[word(headerValueTables):word(headerFunctions)], header[word(headerFunctions):]

	kept, moved := []byte{0}, map[uint32]uint32{0: 0} // offset 0 means no table
	keep := func(field []byte) {
		offset := littleEndian.Uint32(field)
		if _, known := moved[offset]; !known {
			moved[offset], kept = uint32(len(kept)), append(kept, firstValueTable(tables[offset:])...)
		}
		littleEndian.PutUint32(field, moved[offset])
	}
	for i := range word(headerFunctionCount) {
		function := functions[littleEndian.Uint32(functions[8*i+4:]):]
		clear(function[functionFileTable:functionDataCount])
		keep(function[functionStackTable:])
		for j := range littleEndian.Uint32(function[functionDataCount:]) {
			keep(function[functionData+4*j:])
		}
	}
	clear(tables[copy(tables, kept):])
}

// firstValueTable is pairs of numbers, up to a zero that is not the first of all.
func firstValueTable(tables []byte) []byte {
	r := wasmReader{rest: tables}
	for first := true; r.number() != 0 || first; first = false {
		r.number()
	}
	return tables[:len(tables)-len(r.rest)]
}
