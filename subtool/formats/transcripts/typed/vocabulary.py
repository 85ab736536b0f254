"""Words that tell what a piece of a script is, in the languages that scripts mostly come in."""

import regex

from subtool.core.text.words import listed


def key(text: str) -> str:
    """Spell a label as these lists do: in lower case, with no number or marks at its end."""
    bare = regex.sub(r"(?:[\W\d_]|\b[IVX]{1,4}\b|\bn[o°]\b)+$", "", text.strip())
    return " ".join(bare.casefold().replace("’", "'").split())


# What people say before a colon.
LEAD_INS = listed("""
    step stage phase part chapter lesson rule tip hint point item option reason fact myth number day week
    level round exercise task example problem solution result goal idea lesson_learned lesson_one step_one
    step_two step_three number_one number_two number_three one two three four five first second third fourth
    fifth firstly secondly thirdly next then last lastly finally now today tonight tomorrow yesterday also
    again plus but and or so well yes no okay ok remember note notice warning caution danger attention
    important reminder careful listen look see think imagine consider suppose try stop wait please sorry
    thanks hello update news breaking breaking_news spoiler spoiler_alert disclaimer correction translation
    introduction overview background purpose safety rule_one key_point takeaway moral challenge benefit cost
    price status action caveat meaning definition summary conclusion verdict bonus pro_tip fun_fact
    good_news bad_news bottom_line ingredients method instructions directions pros cons advantages
    disadvantages before after quote ps p.s nb n.b honestly seriously basically namely however therefore
    otherwise meanwhile why how what here this monday tuesday wednesday thursday friday saturday sunday
    morning afternoon evening breakfast lunch dinner étape etape partie chapitre leçon règle conseil astuce
    exemple remarque rappel résultat objectif problème premièrement deuxièmement troisièmement d'abord
    ensuite puis enfin bref donc alors voilà voici écoute écoutez regardez souvenez-vous rappelez-vous
    résumé bilan jour lundi mardi mercredi jeudi vendredi samedi dimanche schritt teil kapitel regel tipp
    beispiel hinweis achtung vorsicht wichtig merke erstens zweitens drittens zuerst dann danach fazit
    ergebnis ziel tag montag dienstag mittwoch donnerstag freitag samstag sonntag paso parte capítulo regla
    consejo ejemplo nota aviso atención ojo cuidado importante recuerda recuerden primero segundo tercero
    luego después finalmente resultado mira escucha día lunes martes miércoles jueves viernes sábado passo
    etapa regra dica exemplo atenção lembre-se primeiro terceiro fase regola esempio attenzione ricorda
    ricordate primo secondo terzo infine stap voorbeeld let_op onthoud ten_eerste ten_tweede krok uwaga
    przykład шаг этап правило совет пример внимание важно помните запомните примечание во-первых во-вторых
    итак итог вывод 步骤 第一步 第二步 第三步 第一 第二 第三 首先 其次 然后 最后 注意 记住 例如 比如 提示
    警告 总结 结论 ステップ 手順 例 例えば まず 次に 最後に 結論 重要 ポイント 단계 주의 참고 첫째 둘째 셋째
    ملاحظة تنبيه أولا أولاً ثانيا ثانياً الخطوة مثال שלב הערה
""")

# What stands before a colon in a header.
FIELDS = listed("""
    title subtitle programme program programme_title series show episode season project production client
    producer director writer author editor date time duration length running_time runtime location place
    venue file filename file_name audio_file video_file recording recorded recorded_on source tape reel
    version draft language subject topic keywords summary_keywords speakers participants attendees present
    cast characters transcript transcription transcriber transcribed_by typist meeting meeting_title
    meeting_id reference ref id job tx tx_date air_date copyright exported created generated interview_date
    titre émission épisode durée lieu fichier réalisateur réalisation auteur langue sujet objet intervenants
    titel datum dauer ort datei folge sprache thema teilnehmer regie título fecha duración lugar archivo
    idioma tema participantes data duração arquivo titolo durata luogo duur название дата тема участники
    标题 日期 时间 时长 地点 主题 参会人 关键词 タイトル 日時 日付 場所 参加者 제목 날짜 일시 장소
""")

# These are speakers only where they come back.
SELDOM_SPEAKERS = FIELDS | listed(
    "question answer réponse frage antwort pregunta respuesta вопрос ответ 问题 答案"
)

# What stands in brackets and is no name.
SOUNDS = listed("""
    music applause laughter laughs laughing silence pause noise inaudible crosstalk unintelligible cheering
    sighs coughs chorus verse bridge intro outro refrain couplet pre-chorus hook musique applaudissements
    rires musik applaus lachen música aplausos risas 音乐 掌声 笑声 音楽 拍手 笑
""")

# The small words of a name.
PARTICLES = listed(
    "de du des d' la le van von der den ter ten di da del dos do das bin al el y of the and et und"
)
