//! The languages that Ladya speaks.

#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Language {
    #[value(name = "ru")]
    Russian,
    #[value(name = "en")]
    English,
}

impl Language {
    pub fn of_locale() -> Self {
        if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ru")) {
            Self::Russian
        } else {
            Self::English
        }
    }

    pub fn pick<T>(self, english: T, russian: T) -> T {
        match self {
            Self::English => english,
            Self::Russian => russian,
        }
    }
}
