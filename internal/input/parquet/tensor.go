package parquet

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go"

	"github.com/mazeq/mazeq/solver"
)

// Parquet stores a tensor of fixed shape as one flat list. Only the schema that
// Arrow leaves in the file's metadata has the shape.

// A tensor says how to nest such a list.
type tensor struct {
	Shape       []int `json:"shape"`       // as stored
	Permutation []int `json:"permutation"` // for each axis as it is read, the one that is stored
}

// The fields of Arrow's tables, as Message.fbs and Schema.fbs number them.
const (
	messageHeader                           = 2
	schemaFields                            = 1
	fieldName, fieldChildren, fieldMetadata = 0, 5, 6
	pairKey, pairValue                      = 0, 1
)

// findTensors gives the columns that are tensors their shapes. It panics on a damaged schema.
func findTensors(table *parquet.File, root *node) error {
	text, found := table.Lookup("ARROW:schema")
	message, _ := base64.StdEncoding.DecodeString(text) // what is damaged past that names no tensor
	if !found || !bytes.Contains(message, []byte(tensorType)) {
		return nil
	}
	message = message[8:] // a mark and a length
	m := flat{flatbuffers.Table{Bytes: message, Pos: flatbuffers.GetUOffsetT(message)}}
	return root.takeShapes(m.table(m.Pos+m.offset(messageHeader)), schemaFields)
}

const tensorType = "arrow.fixed_shape_tensor"

// takeShapes pairs the fields below one of Arrow's with the nodes below n.
func (n *node) takeShapes(field flat, children int) error {
	for n.shape == wrapper && n.children[0].shape == wrapper { // Parquet has one more level for a list
		n = n.children[0]
	}
	for i, child := range n.children[:min(len(n.children), field.count(children))] {
		below := field.item(children, i)
		if n.shape != wrapper && below.text(fieldName) != child.name {
			continue
		}
		metadata := map[string]string{}
		for j := range min(below.count(fieldMetadata), 100) {
			pair := below.item(fieldMetadata, j)
			metadata[pair.text(pairKey)] = pair.text(pairValue)
		}
		if metadata["ARROW:extension:name"] == tensorType {
			child.tensor = new(tensor)
			if json.Unmarshal([]byte(metadata["ARROW:extension:metadata"]), child.tensor) != nil || !child.tensor.complete() {
				return fmt.Errorf("the shape of the tensor %q is damaged, or too large", child.name)
			}
		} else if err := child.takeShapes(below, fieldChildren); err != nil {
			return err
		}
	}
	return nil
}

// complete fills in the default, and reports whether the tensor is sound.
func (t *tensor) complete() bool {
	const mostAxes = 8
	cells, axes := 1, make([]int, len(t.Shape))
	for i, side := range t.Shape {
		if side < 1 || side > solver.MaxCells/cells {
			return false
		}
		cells, axes[i] = cells*side, i
	}
	if len(t.Permutation) == 0 {
		t.Permutation = axes
	}
	return len(axes) <= mostAxes && slices.Equal(slices.Sorted(slices.Values(t.Permutation)), axes)
}

// nest turns the flat array of numbers at the end of some JSON into arrays of the tensor's shape.
func (t *tensor) nest(text []byte, start int) ([]byte, error) {
	if jsontext.Value(text[start:]).Kind() != '[' {
		return text, nil
	}
	cells := bytes.Split(bytes.Clone(text[start+1:len(text)-1]), []byte{','})
	strides, count := make([]int, len(t.Shape)), 1
	for axis, side := range slices.Backward(t.Shape) {
		strides[axis], count = count, count*side
	}
	if len(cells) != count {
		return nil, errors.New("it is damaged: a tensor has another size than its shape")
	}
	return t.appendAxis(text[:start], cells, strides, t.Permutation), nil
}

func (t *tensor) appendAxis(dst []byte, cells [][]byte, strides, axes []int) []byte {
	if len(axes) == 0 {
		return append(dst, cells[0]...)
	}
	for i := range t.Shape[axes[0]] {
		dst = t.appendAxis(append(dst, "[,"[min(i, 1)]), cells[i*strides[axes[0]]:], strides, axes[1:])
	}
	return append(dst, ']')
}

// A flat is a table of FlatBuffers.
type flat struct{ flatbuffers.Table }

// offset returns 0 for a field that is absent.
func (f flat) offset(field int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(f.Offset(flatbuffers.VOffsetT(4 + 2*field)))
}

func (f flat) table(at flatbuffers.UOffsetT) flat {
	return flat{flatbuffers.Table{Bytes: f.Bytes, Pos: f.Indirect(at)}}
}

func (f flat) text(field int) string {
	if f.offset(field) == 0 {
		return ""
	}
	return f.String(f.Pos + f.offset(field))
}

func (f flat) count(field int) int {
	if f.offset(field) == 0 {
		return 0
	}
	return f.VectorLen(f.offset(field))
}

func (f flat) item(field, i int) flat {
	return f.table(f.Vector(f.offset(field)) + flatbuffers.UOffsetT(4*i))
}
