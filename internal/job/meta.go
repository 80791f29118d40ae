package job

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/solver"
)

// These are well inside what jsonb takes. The exponent is kept small because
// jsonb prints every digit of a number.
const (
	maxMetaDepth    = 200
	maxMetaExponent = 1000
	maxMetaDigits   = 10_000

	maxMetaPrinted = 2 * MaxMeta // with its numbers written out
)

// checkMeta refuses what jsonb would, since one such value fails a whole commit.
func checkMeta(meta string) *Fault {
	if meta == "" {
		return nil
	}
	if len(meta) > MaxMeta {
		return NewFault(solver.TooLarge, meta, "meta has %d bytes; the limit is %d", len(meta), MaxMeta)
	}
	printed, err := measureJSONB(meta)
	if err != nil {
		return NewFault(BadJob, meta, "meta cannot be stored: %v", err)
	}
	if printed > maxMetaPrinted {
		return NewFault(solver.TooLarge, meta, "meta has about %d bytes once its numbers are written out, as Postgres does; the limit is %d", printed, maxMetaPrinted)
	}
	return nil
}

// measureJSONB returns how long some JSON is without exponents.
func measureJSONB(text string) (printed int, err error) {
	decoder := jsontext.NewDecoder(bytes.NewBufferString(text), jsontext.AllowDuplicateNames(true))
	for printed = len(text); ; {
		token, err := decoder.ReadToken()
		switch {
		case err != nil:
			return 0, errors.New(SyntaxCause(err))
		case decoder.StackDepth() > maxMetaDepth:
			return 0, errors.New("it is nested deeper than the limit of " + strconv.Itoa(maxMetaDepth))
		case token.Kind() == '"' && strings.IndexByte(token.String(), 0) >= 0:
			return 0, errors.New(`a string holds \u0000`)
		case token.Kind() == '0':
			zeros, fits := zerosOf(token.String())
			if !fits {
				return 0, errors.New("a number has an exponent or a length past the limit")
			}
			printed += zeros
		}
		if decoder.StackDepth() == 0 {
			if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
				return 0, errors.New("text follows the value")
			}
			return printed, nil
		}
	}
}

// zerosOf returns how many digits a number's exponent stands for.
func zerosOf(number string) (zeros int, fits bool) {
	e := strings.IndexAny(number, "eE")
	if e < 0 {
		return 0, len(number) <= maxMetaDigits
	}
	exponent, err := strconv.Atoi(number[e+1:])
	return max(exponent, -exponent), err == nil && len(number) <= maxMetaDigits && -maxMetaExponent <= exponent && exponent <= maxMetaExponent
}

// SyntaxCause returns what a JSON error says is wrong, without its position.
func SyntaxCause(err error) string {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return "it ends too soon"
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err = syntax.Err
	}
	return err.Error()
}
