package canvas

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
)

// maxThings limits the elements of a level's file, each of which costs far more
// memory than the few bytes that it may take there.
const maxThings = 1 << 21

// CheckSize refuses XML or JSON that has too many elements.
func CheckSize(text []byte) error {
	things := 0
	for _, start := range []string{"<", "{", "null"} {
		things += bytes.Count(text, []byte(start))
	}
	if things > maxThings {
		return file.TooLarge("it is past the limit of %d elements", maxThings)
	}
	return nil
}

// Unmarshal reads an editor's JSON.
func Unmarshal[T any](text []byte, into *T) error {
	if err := CheckSize(text); err != nil {
		return err
	}
	err := json.Unmarshal(text, into, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(text[:min(int(syntax.ByteOffset), len(text))], []byte{'\n'})
		return fmt.Errorf("line %d is not valid JSON: %s", line, job.SyntaxCause(err))
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("the value at %.80s is not what the editor writes there", wrong.JSONPointer)
	}
	return err
}

// Values returns the text of a property's JSON value. An array or an object
// gives that of each value inside it, and null gives none.
func Values(property jsontext.Value) (values []string) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(property))
	for len(values) < maxValues {
		inside, index := decoder.StackIndex(decoder.StackDepth())
		token, err := decoder.ReadToken()
		switch kind := token.Kind(); {
		case err != nil: // the end
			return values
		case inside == '{' && index%2 == 0: // a member's name
		case kind == '0':
			values = append(values, tiles.Token(token.String()))
		case kind == '"' || kind == 't' || kind == 'f':
			values = append(values, token.String())
		}
	}
	return values
}

// maxValues is as many of one property as could name a kind of thing.
const maxValues = 256
