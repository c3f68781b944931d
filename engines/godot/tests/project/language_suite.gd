extends "res://suite.gd"
## What the suites of languages share. It leaves the locale and the translations as it found them.

var clock := new_clock("four_seasons")
var added := []
var own_locale := TranslationServer.get_locale()


func _exit_tree():
	added.map(TranslationServer.remove_translation)
	TranslationServer.pseudolocalization_enabled = false
	TranslationServer.set_locale(own_locale)


## A key is a text, or its context and the text with a bar between them.
func translation_of(words: Dictionary, locale := "de") -> Translation:
	var translation := Translation.new()
	translation.locale = locale
	for key: String in words:
		var context := key.get_slice("|", 0) if "|" in key else ""
		translation.add_message(key.trim_prefix(context + "|"), words[key], context)
	return translation


func add(translation: Translation) -> Translation:
	added.append(translation)
	TranslationServer.add_translation(translation)
	return translation


func speak(words: Dictionary, locale := "de") -> Translation:
	TranslationServer.set_locale(locale)
	return add(translation_of(words, locale))
