package job

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/solver"
)

// ErrUnknownRule marks rules with a field that this mazeq does not know.
var ErrUnknownRule = errors.New("unknown rule")

type unknownRule struct{ error }

func (unknownRule) Is(target error) bool { return target == ErrUnknownRule }

func decodeObject(text string) (solver.Rules, error) {
	var object struct {
		solver.Rules
		StartAt place `json:"start_at"`
		ExitAt  place `json:"exit_at"`
		StartXY place `json:"start_xy"`
		ExitXY  place `json:"exit_xy"`
		Costs   costs `json:"costs"`
	}
	err := json.Unmarshal([]byte(text), &object, json.RejectUnknownMembers(true))
	object.Rules.Costs = string(object.Costs)

	wrong, isJSON := errors.AsType[*json.SemanticError](err)
	switch {
	case err == nil:
		start, startErr := placeSetting("start", object.StartAt, object.StartXY)
		exit, exitErr := placeSetting("exit", object.ExitAt, object.ExitXY)
		err = cmp.Or(startErr, exitErr, apply(&object.Rules, start, exit))
	case !isJSON:
		err = fmt.Errorf("the rules are not valid JSON: %s", SyntaxCause(err))
	case errors.Is(err, json.ErrUnknownName):
		err = unknownRule{CheckRuleField(wrong.JSONPointer.LastToken())}
	case wrong.JSONPointer == "":
		err = errors.New("the rules must be a preset's name or an object")
	case strings.HasPrefix(string(wrong.JSONPointer), "/costs"):
		err = errors.New(`the rules' "costs" must be a string such as "~=5,^=3", or an object such as {"~": 5, "^": 3}`)
	default:
		err = fmt.Errorf("the rules' %q must be a string", wrong.JSONPointer.LastToken())
	}
	return object.Rules, err
}

// Costs may also be a JSON object of symbols and numbers.
type costs string

func (c *costs) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '{' {
		return json.UnmarshalDecode(decoder, (*string)(c))
	}
	var object map[string]float64
	var list []string
	err := json.UnmarshalDecode(decoder, &object)
	for _, symbol := range slices.Sorted(maps.Keys(object)) {
		list = append(list, symbol+"="+strconv.FormatFloat(object[symbol], 'f', -1, 64))
	}
	*c = costs(strings.Join(list, ","))
	return err
}
