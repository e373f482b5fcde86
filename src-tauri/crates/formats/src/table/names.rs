//! What tools and people call their columns. Each list starts with the most trusted name.

pub const TEXT: &[&str] = &[
    "fulltext",
    "rawcontent",
    "text",
    "tweettext",
    "tweetfulltext",
    "tweet",
    "content",
    "tweetcontent",
    "body",
    "posttext",
    "message",
    "originaltweet",
    "originaltext",
    "rawtext",
    "statustext",
    "post",
    "tweets",
    "status",
    "comment",
    "caption",
    "sentence",
    "texte",
    "texto",
    "testo",
    "tekst",
];
/// Words that show a text to have lost its capitals or some of its words.
pub const OF_PROCESSED_TEXT: &[&str] =
    &["clean", "cleaned", "processed", "preprocessed", "lemmatized", "stemmed", "tokens", "lower"];
pub const TEXT_WORDS: &[&str] = &["text", "tweet", "content", "body", "message", "post"];
/// Filled for only some posts, with more of the text than the main column has.
pub const FULLER_TEXT: &[&str] = &[
    "fulltext",
    "text",
    "extendedtweetfulltext",
    "extendedtext",
    "notetweettext",
    "retweettext",
    "retweetedtext",
    "retweetedstatustext",
    "retweetedstatusfulltext",
    "retweetedstatusextendedtweetfulltext",
];
pub const TIME: &[&str] = &[
    "tweetcreatedat",
    "tweetcreated",
    "tweetdateutc",
    "createdat",
    "timestamputc",
    "datetime",
    "timestamp",
    "unixtimestamp",
    "created",
    "postedat",
    "publishedat",
    "published",
    "date",
    "time",
];
pub const TIME_WORDS: &[&str] = &[
    "time",
    "timestamp",
    "ts",
    "date",
    "datetime",
    "day",
    "created",
    "posted",
    "published",
    "sent",
    "when",
    "utc",
    "epoch",
    "unix",
    "datum",
    "zeit",
    "fecha",
];
pub const AUTHOR: &[&str] = &[
    "screenname",
    "userscreenname",
    "username",
    "authorusername",
    "userusername",
    "handle",
    "userhandle",
    "authorhandle",
    "fromuser",
    "fromusername",
    "author",
    "user",
    "vertex1",
    "account",
    "from",
    "poster",
    "sender",
    "authorname",
    "name",
    "autor",
    "auteur",
    "usuario",
    "authorid",
    "userid",
];
pub const AUTHOR_WORDS: &[&str] =
    &["author", "user", "username", "handle", "screen", "account", "by", "who"];
pub const ID: &[&str] = &[
    "idstr",
    "tweetid",
    "statusid",
    "importedid",
    "tweetidstr",
    "postid",
    "tid",
    "id",
    "twitterid",
    "messageid",
    "uri",
];
pub const LINK: &[&str] = &[
    "statusurl",
    "tweeturl",
    "twitterurl",
    "twitterpagefortweet",
    "tweetlink",
    "tweetpermalink",
    "permalink",
    "posturl",
    "url",
    "link",
];
/// `retweeted` is left out: it says whether the collector retweeted the post.
pub const RETWEET: &[&str] = &[
    "isretweet",
    "referencedtweetsretweetedid",
    "retweetedstatusid",
    "retweetedstatusidstr",
    "retweetedid",
    "retweet",
    "retweetid",
    "retweetedtweet",
    "retweetedtweetid",
    "isrepost",
    "sourcetweettype",
    "tweettype",
    "isrt",
    "twitterretweetof",
];
/// These mark retweets only if the word itself is among their values.
pub const KIND_OF_POST: &[&str] = &["engagementtype", "posttype", "messagetype", "type", "kind"];
pub const ZONE: &[&str] = &["timezone", "tz", "utcoffset", "offset"];
pub const LANGUAGE: &[&str] =
    &["lang", "language", "tweetlanguage", "languageguess", "tweetlang", "languagecode"];

/// Words that make a column about another post than its row's.
pub const OF_OTHER_POST: &[&str] = &[
    "reply",
    "replied",
    "replies",
    "quote",
    "quoted",
    "retweet",
    "retweeted",
    "retweets",
    "rt",
    "parent",
    "conversation",
    "thread",
    "referenced",
    "source",
    "sourcetweet",
    "unified",
    "mention",
    "mentions",
    "mentioned",
    "to",
    "media",
    "place",
    "translation",
    "translated",
    "count",
];
/// Words that make a column about the account, or about the collecting.
pub const OF_ACCOUNT: &[&str] = &[
    "user",
    "author",
    "account",
    "profile",
    "bio",
    "description",
    "desc",
    "location",
    "joined",
    "join",
    "followers",
    "friends",
    "following",
    "verified",
    "timezone",
    "zone",
    "collected",
    "scraped",
    "retrieved",
    "harvested",
    "crawled",
    "extracted",
    "imported",
    "updated",
    "modified",
    "judgment",
    "birth",
];
/// Words that show ids to be another network's.
pub const OF_OTHER_NETWORK: &[&str] = &[
    "discord",
    "guild",
    "channel",
    "toot",
    "mastodon",
    "acct",
    "reblogs",
    "tiktok",
    "video",
    "instagram",
    "facebook",
    "weibo",
    "reddit",
    "subreddit",
    "telegram",
    "youtube",
    "message",
];

/// A column's name, as lower-case words and as those words run together.
pub struct Name {
    words: Vec<String>,
    joined: String,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
            spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
            spaced.extend(letter.to_lowercase());
        }
        let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.map(str::to_owned).collect();
        Self { joined: words.concat(), words }
    }

    /// Higher for a more trusted name of `list`, and `None` for any other.
    pub fn rank(&self, list: &[&str]) -> Option<usize> {
        list.iter().rev().position(|known| *known == self.joined).map(|rank| rank + 1)
    }

    pub fn has_any(&self, words: &[&str]) -> bool {
        self.words.iter().any(|word| words.contains(&word.as_str()))
    }

    /// Also catches names that run their words together, such as `usercreatedts`.
    pub fn is_of_the_post(&self) -> bool {
        let starts_otherwise = ["user", "author", "account", "retweet", "quote"]
            .iter()
            .any(|start| self.joined.starts_with(start));
        !starts_otherwise && !self.has_any(OF_OTHER_POST) && !self.has_any(OF_ACCOUNT)
    }
}

pub fn names_the_text(cell: &str) -> bool {
    cell.len() < 40 && Name::new(cell).rank(TEXT).is_some()
}

pub fn is_id(name: &str) -> bool {
    Name::new(name).rank(ID).is_some()
}

/// A retweet column holds a yes, the word itself, or the original post or its id.
pub fn means_retweet(mark: &str) -> bool {
    let mark = mark.to_lowercase();
    let yes = [
        "true",
        "t",
        "yes",
        "y",
        "1",
        "1.0",
        "wahr",
        "vrai",
        "verdadero",
        "rt",
        "retweet",
        "retweeted",
        "repost",
    ];
    yes.contains(&mark.as_str()) || (mark.len() > 8 && mark.contains(|c: char| c.is_ascii_digit()))
}
