//! An event's time: next week's, and the file that adds it to a calendar.

use ics::{Daylight, ICalendar, Standard, escape_text, parameters::TzIDParam, properties};
use jiff::{
    Timestamp, ToSpan, ZonedDateTime,
    tz::{Offset, TimeZone},
};

use super::event::Event;
use crate::protocol::clubs::EventSettings;

/// The years 2001 to 2200. A time in seconds, given by mistake, falls before them.
const TIMES: std::ops::Range<i64> = 978_307_200_000..7_258_118_400_000;
const MINUTES_A_HAND: usize = 5;
/// How many of a zone's changes of clock a file describes: ten years of them.
const CLOCK_CHANGES: usize = 20;
const LOCAL: &str = "%Y%m%dT%H%M%S";

pub fn check(settings: &EventSettings) -> Result<(), &'static str> {
    TimeZone::get(&settings.zone).or(Err("zone is the name of a time zone, such as Europe/Riga"))?;
    let is_in_range = settings.starts_at.is_none_or(|at| TIMES.contains(&at));
    is_in_range.then_some(()).ok_or("starts_at is in milliseconds since 1970, within the years 2001 to 2200")
}

fn start(settings: &EventSettings) -> Option<ZonedDateTime> {
    Timestamp::from_millisecond(settings.starts_at?).ok()?.in_tz(&settings.zone).ok()
}

/// The next start after `now`, at the same time on the zone's clock, whether or not that has changed since.
pub fn next_week(settings: &EventSettings, now: i64) -> Option<i64> {
    let start = start(settings).filter(|_| settings.weekly)?;
    let later = (1..).map_while(|weeks: i64| start.checked_add(weeks.weeks()).ok());
    later.map(|time| time.timestamp().as_millisecond()).find(|&time| time > now)
}

/// An iCalendar file. None for an event with no time.
pub fn file(event: &Event, club_name: &str, link: Option<&str>) -> Option<String> {
    let (settings, start) = (&event.settings, start(&event.settings)?);
    let in_utc = |time: Timestamp| format!("{}Z", time.strftime(LOCAL));
    let mut calendar = ICalendar::new("2.0", "-//Pinochle//Clubs//EN");
    // The weeks of one series share an id, so that adding a later one replaces the entry.
    let id = match settings.weekly {
        true => format!("{}-{}@pinochle", event.club, start.strftime("%u-%H%M")),
        false => format!("{}@pinochle", event.id),
    };
    let mut entry = ics::Event::new(id, in_utc(Timestamp::from_millisecond(event.since).ok()?));
    if settings.weekly {
        calendar.add_timezone(zone(&settings.zone, &start));
        let mut local = properties::DtStart::new(start.strftime(LOCAL).to_string());
        local.add(TzIDParam::new(&settings.zone));
        entry.push(local);
        entry.push(properties::RRule::new("FREQ=WEEKLY"));
    } else {
        entry.push(properties::DtStart::new(in_utc(start.timestamp())));
    }
    entry
        .push(properties::Duration::new(format!("PT{}M", settings.rounds * settings.hands * MINUTES_A_HAND)));
    entry.push(properties::Summary::new(escape_text(club_name)));
    if let Some(link) = link {
        entry.push(properties::URL::new(link));
        entry.push(properties::Description::new(escape_text(link)));
    }
    calendar.add_event(entry);
    Some(calendar.to_string())
}

fn zone<'a>(name: &'a str, start: &ZonedDateTime) -> ics::TimeZone<'a> {
    let text = |offset: Offset| {
        let minutes = offset.seconds().abs() / 60;
        format!("{}{:02}{:02}", if offset.is_negative() { '-' } else { '+' }, minutes / 60, minutes % 60)
    };
    let mut before = start.offset();
    let mut zone =
        ics::TimeZone::standard(name, Standard::new("19700101T000000", text(before), text(before)));
    for change in start.time_zone().following(start.timestamp()).take(CLOCK_CHANGES) {
        let at = before.to_datetime(change.timestamp()).strftime(LOCAL).to_string();
        let (from, to) = (text(before), text(change.offset()));
        match change.dst().is_dst() {
            true => zone.add_daylight(Daylight::new(at, from, to)),
            false => zone.add_standard(Standard::new(at, from, to)),
        }
        before = change.offset();
    }
    zone
}
